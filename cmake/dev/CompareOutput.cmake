# cmake -DRUN=<command> -DEXPECTED=<file> -P: fails unless the command succeeds and prints the file.
cmake_minimum_required(VERSION 3.21)

execute_process(COMMAND ${RUN} RESULT_VARIABLE status OUTPUT_VARIABLE printed)
file(READ "${EXPECTED}" wanted)
string(REPLACE "\r\n" "\n" printed "${printed}")
string(REPLACE "\r\n" "\n" wanted "${wanted}")

if(NOT status STREQUAL "0")
    message(NOTICE "${printed}")
    message(FATAL_ERROR "The program failed: ${status}")
elseif(NOT printed STREQUAL wanted)
    message(NOTICE "--- expected\n${wanted}--- printed\n${printed}---")
    message(FATAL_ERROR "The output differs from ${EXPECTED}")
endif()
