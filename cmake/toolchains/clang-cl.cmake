# 64-bit Windows programs, from clang in the guise of MSVC, with Wine's headers and C library in place of Microsoft's.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-cl-14)
set(CMAKE_C_COMPILER_TARGET x86_64-pc-windows-msvc)
set(CMAKE_LINKER lld-link-14)
set(CMAKE_AR llvm-lib-14)
set(CMAKE_RC_COMPILER llvm-rc-14)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)

set(headers /usr/include/wine/wine)
set(libraries /usr/lib/x86_64-linux-gnu/wine/x86_64-windows)
# Wine has none of the libraries that objects ask for by default, and no code for /GS or /RTC1.
set(CMAKE_C_FLAGS_INIT "/Zl /GS- -imsvc${headers}/msvcrt -imsvc${headers}/windows -D_UCRT")
set(CMAKE_EXE_LINKER_FLAGS_INIT "/manifest:no /libpath:${libraries}")
set(CMAKE_C_STANDARD_LIBRARIES "libucrtbase.a libwinecrt0.a libkernel32.a libntdll.a" CACHE STRING "")
