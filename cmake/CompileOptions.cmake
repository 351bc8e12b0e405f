# The language, warnings and sanitizers that every target of the project is built with.
function(foothold_compile_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise $<$<BOOL:${FOOTHOLD_WERROR}>:/WX>)
        return()
    endif()
    # A fused multiply-add rounds once where other machines round twice, which would break replays.
    target_compile_options(${target} PRIVATE -ffp-contract=off
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
        $<$<BOOL:${FOOTHOLD_WERROR}>:-Werror>)
    if(MINGW)
        # Its isnan and isfinite are macros that convert a double to a float in a branch that is never taken.
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
    if(FOOTHOLD_SANITIZE)
        target_compile_options(${target} PRIVATE
            -fsanitize=${FOOTHOLD_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_compile_definitions(${target} PRIVATE FH_SANITIZED)
        target_link_options(${target} PUBLIC -fsanitize=${FOOTHOLD_SANITIZE})
    endif()
endfunction()
