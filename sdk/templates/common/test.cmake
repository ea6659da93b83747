# Makes a file, edits it through the real host, undoes one step, saves, and looks at the result.
file(REMOVE test.sample)
file(WRITE test.jsonl [[
{"command": "file.new", "args": {"path": "test.sample"}}
{"command": "sample.add", "args": {"amount": 5}}
{"command": "sample.add"}
{"command": "edit.undo"}
{"command": "file.save"}
]])
execute_process(COMMAND ${HOST} --plugins sample --plugin-path ${PLUGINS} script test.jsonl COMMAND_ERROR_IS_FATAL ANY)
file(READ test.sample saved)
if(NOT saved STREQUAL "5\n")
    message(FATAL_ERROR "The file holds \"${saved}\", not 5")
endif()
