# Crowds a room of the demo cartridge through the real host, without saving, and looks for the warning.
cmake_path(GET HOST PARENT_PATH bin)
file(COPY_FILE ${bin}/../lib/diorama/dungeon/examples/demo.sfc test.sfc)
file(WRITE test.jsonl [[{"command": "file.open", "args": {"path": "test.sfc"}}]] "\n")
foreach(x RANGE 10 20)
    file(APPEND test.jsonl "{\"command\": \"dungeon.add-sprite\", \"args\": {\"room\": 233, \"id\": 65, \"x\": ${x}, \"y\": 9}}\n")
endforeach()
file(APPEND test.jsonl [[{"command": "dungeon.check", "args": {"room": 233}}]] "\n")
execute_process(COMMAND ${HOST} --plugins sample --plugin-path ${PLUGINS} script test.jsonl
    OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
if(NOT output MATCHES "11 sprites may slow the game")
    message(FATAL_ERROR "No warning in: ${output}")
endif()
