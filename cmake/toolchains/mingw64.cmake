# 64-bit Windows programs, built by MinGW-w64 and run by Wine.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(triplet x86_64-w64-mingw32)
include("${CMAKE_CURRENT_LIST_DIR}/gnu-cross.cmake")
