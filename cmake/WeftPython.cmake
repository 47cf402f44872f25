# Chooses the Python that runs the generator. It runs on the host, so FindPython, which follows a cross
# toolchain's search rules and stops at the first interpreter whatever it can import, is no help.

function(_weft_python_is_usable python result)
    execute_process(
        COMMAND "${python}" -B -c "import sys, jinja2, yaml; sys.exit(sys.version_info < (3, 10))"
        RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
    string(COMPARE EQUAL "${status}" 0 usable)
    set(${result} ${usable} PARENT_SCOPE)
endfunction()

# Best first. Links are not resolved: a virtual environment's python is one.
function(_weft_python_candidates result)
    set(directories "")
    if(CMAKE_CURRENT_FUNCTION_LIST_DIR MATCHES "^(.*)/[Ll]ib(64)?/(python[^/]*/)?(site|dist)-packages/weft/")
        list(APPEND directories "${CMAKE_MATCH_1}/bin" "${CMAKE_MATCH_1}/Scripts" "${CMAKE_MATCH_1}")
    endif()
    if(DEFINED ENV{VIRTUAL_ENV})
        file(TO_CMAKE_PATH "$ENV{VIRTUAL_ENV}" environment)
        list(APPEND directories "${environment}/bin" "${environment}/Scripts")
    endif()
    file(TO_CMAKE_PATH "$ENV{PATH}" path)

    set(candidates ${Python3_EXECUTABLE} ${Python_EXECUTABLE})
    foreach(directory IN LISTS directories path)
        foreach(name python3 python python3.exe python.exe)
            if(IS_ABSOLUTE "${directory}" AND EXISTS "${directory}/${name}")
                list(APPEND candidates "${directory}/${name}")
                break()
            endif()
        endforeach()
    endforeach()
    list(REMOVE_DUPLICATES candidates)
    set(${result} "${candidates}" PARENT_SCOPE)
endfunction()

function(_weft_choose_python)
    if(WEFT_PYTHON)
        set(candidates "${WEFT_PYTHON}")
    else()
        _weft_python_candidates(candidates)
    endif()
    foreach(python IN LISTS candidates)
        _weft_python_is_usable("${python}" usable)
        if(usable)
            set(WEFT_PYTHON "${python}" CACHE STRING "The host Python that runs Weft's generator" FORCE)
            set_property(GLOBAL PROPERTY _WEFT_CHECKED_PYTHON "${python}")
            return()
        endif()
    endforeach()

    set(first python3)
    set(tried "(there is no Python on PATH)")
    if(candidates)
        list(GET candidates 0 first)
        list(JOIN candidates "\n  " tried)
    endif()
    message(FATAL_ERROR
        "Weft's generator needs Python 3.10 or newer with Jinja2 and PyYAML. These do not qualify:\n"
        "  ${tried}\n"
        "Install the packages with one of:\n"
        "  \"${first}\" -m pip install Jinja2 PyYAML\n"
        "  sudo apt-get install python3-jinja2 python3-yaml\n"
        "or name another Python with -DWEFT_PYTHON=<path>; an empty value searches again.")
endfunction()

# weft_generator_command(<variable>): the words that run `weft`, for a custom command or a test.
function(weft_generator_command result)
    get_property(checked GLOBAL PROPERTY _WEFT_CHECKED_PYTHON SET)
    if(NOT checked)
        _weft_choose_python()
    endif()
    get_property(python GLOBAL PROPERTY _WEFT_CHECKED_PYTHON)
    set(${result} "${python}" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run_weft.py" PARENT_SCOPE)
endfunction()
