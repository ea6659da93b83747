# What holds for every bundled plugin.
list(LENGTH DIORAMA_PLUGINS plugin_count)
if(plugin_count EQUAL 4)
    diorama_add_test(product_test SOURCES .)
    add_dependencies(product_test product)
    target_compile_definitions(product_test PRIVATE $<$<BOOL:${DIORAMA_SANITIZED}>:DIORAMA_SANITIZED>)
    diorama_add_benchmark(history_bench SOURCES ../bench)
endif()
