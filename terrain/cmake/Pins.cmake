# The sources that are downloaded when neither the host nor the system has them.
include(FetchContent)
if(POLICY CMP0135)
    cmake_policy(SET CMP0135 NEW)
endif()

function(terrain_pin name url hash)
    set_property(GLOBAL PROPERTY terrain_pin_${name} ${url} ${hash})
endfunction()

terrain_pin(zstd https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
    SHA256=eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
terrain_pin(turbojpeg https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
    SHA256=254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c)
terrain_pin(stb
    https://github.com/nothings/stb/archive/f58f558c120e9b32c217290b80bad1a0729fbb2c.tar.gz
    SHA256=be1a5dad9ac38f42ef8abf00bd7db776101661b77603f832fcc0bae843d82846)
terrain_pin(cglm https://github.com/recp/cglm/archive/refs/tags/v0.9.6.tar.gz
    SHA256=be5e7d384561eb0fca59724a92b7fb44bf03e588a7eae5123a7d796002928184)

# glad, and the Python that it imports.
terrain_pin(glad https://github.com/Dav1dde/glad/archive/refs/tags/v2.0.2.tar.gz
    SHA256=0326d59b1ccf8ccae1fface5bfb71bec1bb41fbe2341e722b31f6acac3068aeb)
terrain_pin(jinja https://github.com/pallets/jinja/releases/download/3.1.6/jinja2-3.1.6.tar.gz
    SHA256=0137fb05990d35f1275a587e9aee6d56da821fc83491a0fb838183be43f66d6d)
terrain_pin(markupsafe
    https://github.com/pallets/markupsafe/releases/download/3.0.2/markupsafe-3.0.2.tar.gz
    SHA256=ee55d3edf80167e48ea11a923c7386f4669df67d7994554387f84e7d8b0a2bf0)

terrain_pin(tiff https://download.osgeo.org/libtiff/tiff-4.7.1.tar.gz
    SHA256=f698d94f3103da8ca7438d84e0344e453fe0ba3b7486e04c5bf7a9a3fabe9b69)
terrain_pin(zlib https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
    SHA256=9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
terrain_pin(deflate https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
    SHA256=1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f)
terrain_pin(tinyexr https://github.com/syoyo/tinyexr/archive/refs/tags/v1.0.13.tar.gz
    SHA256=01edf1e18e32e5503fdd2a35d62bb593109daa392324cec0157b150e5fd68077)

terrain_pin(cjson https://github.com/DaveGamble/cJSON/archive/refs/tags/v1.7.19.tar.gz
    SHA256=7fa616e3046edfa7a28a32d5f9eacfd23f92900fe1f8ccd988c1662f30454562)
terrain_pin(sdl2
    https://github.com/libsdl-org/SDL/releases/download/release-2.32.10/SDL2-2.32.10.tar.gz
    SHA256=5f5993c530f084535c65a6879e9b26ad441169b3e25d789d83287040a9ca5165)
terrain_pin(imgui https://github.com/ocornut/imgui/archive/refs/tags/v1.91.8.tar.gz
    SHA256=db3a2e02bfd6c269adf0968950573053d002f40bdfb9ef2e4a90bce804b0f286)
terrain_pin(cmocka https://cmocka.org/files/1.1/cmocka-1.1.5.tar.xz
    SHA256=f0ccd8242d55e2fd74b16ba518359151f6f8383ff8aef4976e48393f77bba8b6)

# terrain_fetch(RESULT NAME) gives the folder of NAME's source. In TERRAIN_SOURCES, a folder called
# NAME is taken as it is, and an archive called NAME.tar.gz stands in for the download.
function(terrain_fetch result name)
    get_property(pin GLOBAL PROPERTY terrain_pin_${name})
    list(POP_FRONT pin url hash)
    if(TERRAIN_SOURCES AND IS_DIRECTORY ${TERRAIN_SOURCES}/${name})
        set(source ${TERRAIN_SOURCES}/${name})
    else()
        string(REGEX MATCH "\\.tar\\.[a-z]+$" ending ${url})
        if(TERRAIN_SOURCES AND EXISTS ${TERRAIN_SOURCES}/${name}${ending})
            set(url ${TERRAIN_SOURCES}/${name}${ending})
        endif()
        message(STATUS "terrain takes ${name} from ${url}")
        # The subfolder does not exist, which keeps their CMake out of the host's project.
        FetchContent_Declare(terrain_${name} URL ${url} URL_HASH ${hash} SOURCE_SUBDIR not-built)
        FetchContent_MakeAvailable(terrain_${name})
        FetchContent_GetProperties(terrain_${name} SOURCE_DIR source)
    endif()
    file(GLOB content ${source}/*)
    if(NOT content)
        message(FATAL_ERROR "terrain found no ${name} that is new enough, and has not downloaded "
                "it. Install it, or unpack ${url} as the folder ${name} in TERRAIN_SOURCES.")
    endif()
    file(GLOB licences LIST_DIRECTORIES false ${source}/LICEN[CS]E* ${source}/COPYING*
         ${source}/README.ijg)
    set_property(GLOBAL PROPERTY terrain_licences_${name} ${licences})
    set_property(GLOBAL APPEND PROPERTY terrain_fetched ${name})
    set(${result} ${source} PARENT_SCOPE)
endfunction()
