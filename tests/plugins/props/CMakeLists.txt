diorama_add_test(props_test SOURCES model commands LINK props_model)
add_dependencies(props_test product)
diorama_add_benchmark(props_bench SOURCES bench LINK props_model)
add_dependencies(props_bench product)
