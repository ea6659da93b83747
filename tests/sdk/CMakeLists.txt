diorama_add_test(kit_test SOURCES kit)
