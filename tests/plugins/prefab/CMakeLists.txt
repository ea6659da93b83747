diorama_add_test(prefab_model_test SOURCES model commands LINK prefab_model)
diorama_add_benchmark(prefab_bench SOURCES bench LINK prefab_model)
diorama_add_test(prefab_drawing_test SOURCES drawing LINK prefab_drawing)
#diorama_add_test(prefab_window_test SOURCES window)
