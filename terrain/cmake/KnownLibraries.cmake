# How to recognise each library that the project uses, in a host's project and on the system.
# Pins.cmake says which of them can be downloaded. The installed package reads this file too.
#
#   WANTED         What to tell a user who lacks it.
#   TARGETS        What a host's project, or the package, may call it; the best first.
#   PACKAGE        Arguments for find_package, and MINIMUM the oldest version that will do.
#   VCPKG_PACKAGE  The same, but only under vcpkg: elsewhere the files below are the safer guide.
#   HEADER         A header, perhaps in the folder SUBFOLDER. It matches MARK if it is new enough.
#   LIBRARY        Names of its file. With none, only its headers are used.
#   MODULE         Its name in the .pc files that we install, or FLAG where it has none.

terrain_known_library(threads WANTED "threads" PACKAGE Threads TARGETS Threads::Threads
    FLAG -pthread)

# The runtime.
terrain_known_library(zstd WANTED "zstd 1.4 (Debian: libzstd-dev)"
    TARGETS zstd::libzstd_static libzstd_static zstd::libzstd zstd::libzstd_shared libzstd_shared
            libzstd zstd::zstd zstd
    VCPKG_PACKAGE zstd CONFIG HEADER zstd.h MARK ZSTD_c_literalCompressionMode
    LIBRARY libzstd.a zstd_static libzstd_static zstd libzstd MODULE libzstd)
terrain_known_library(turbojpeg WANTED "TurboJPEG 2.1 (Debian: libturbojpeg0-dev)"
    TARGETS libjpeg-turbo::turbojpeg libjpeg-turbo::turbojpeg-static turbojpeg turbojpeg-static
    VCPKG_PACKAGE libjpeg-turbo CONFIG HEADER turbojpeg.h MARK TJFLAG_LIMITSCANS
    LIBRARY turbojpeg turbojpeg-static MODULE libturbojpeg)
terrain_known_library(stb WANTED "stb (Debian: libstb-dev)"
    TARGETS stb::stb stb::image stb stb_image HEADER stb_image.h SUBFOLDER stb)
terrain_known_library(cglm WANTED "cglm 0.8 (Debian: libcglm-dev)"
    TARGETS cglm::cglm cglm::cglm_headers cglm_headers cglm HEADER cglm/struct/vec3.h)
terrain_known_library(vulkan WANTED "Vulkan's headers (Debian: libvulkan-dev)"
    TARGETS Vulkan::Headers Vulkan::Vulkan HEADER vulkan/vulkan_core.h MARK VK_API_VERSION_1_3)
terrain_known_library(curl WANTED "libcurl 7.85 (Debian: libcurl4-openssl-dev)"
    TARGETS CURL::libcurl libcurl PACKAGE CURL MINIMUM 7.85 MODULE libcurl)

# The importer.
terrain_known_library(tiff WANTED "libtiff 4.5 (Debian: libtiff-dev)"
    TARGETS TIFF::TIFF TIFF::tiff PACKAGE TIFF MINIMUM 4.5 MODULE libtiff-4)
terrain_known_library(zlib WANTED "zlib (Debian: zlib1g-dev)"
    TARGETS ZLIB::ZLIB ZLIB::ZLIBSTATIC PACKAGE ZLIB MODULE zlib)
terrain_known_library(deflate WANTED "libdeflate (Debian: libdeflate-dev)"
    TARGETS libdeflate::libdeflate_static libdeflate::libdeflate_shared
    VCPKG_PACKAGE libdeflate CONFIG HEADER libdeflate.h LIBRARY deflate libdeflate MODULE libdeflate)
terrain_known_library(tinyexr WANTED "tinyexr (Debian: libtinyexr-dev)"
    TARGETS unofficial::tinyexr::tinyexr tinyexr::tinyexr tinyexr
    VCPKG_PACKAGE tinyexr CONFIG HEADER tinyexr.h LIBRARY tinyexr FLAG -ltinyexr)
terrain_known_library(gdal WANTED "GDAL 3.6 (Debian: libgdal-dev), or -DTERRAIN_GDAL=OFF"
    TARGETS GDAL::GDAL VCPKG_PACKAGE GDAL CONFIG HEADER gdal_version.h SUBFOLDER gdal
    MARK "GDAL_RELEASE_NAME +\"(3\\.[6-9]|3\\.[1-9][0-9]|[4-9])" LIBRARY gdal gdal_i MODULE gdal)

# The programs.
terrain_known_library(cjson WANTED "cJSON 1.7.13 (Debian: libcjson-dev)"
    VCPKG_PACKAGE cJSON CONFIG TARGETS cjson
    HEADER cJSON.h SUBFOLDER cjson MARK cJSON_ParseWithLength LIBRARY cjson)
terrain_known_library(getopt WANTED "getopt, which MSVC lacks (vcpkg: getopt)"
    HEADER getopt.h LIBRARY getopt)
terrain_known_library(sdl2 WANTED "SDL 2.0.18 (Debian: libsdl2-dev)"
    TARGETS SDL2::SDL2 SDL2::SDL2-static PACKAGE SDL2 CONFIG MINIMUM 2.0.18)
terrain_known_library(sdl2main WANTED "SDL's main" TARGETS SDL2::SDL2main PACKAGE SDL2 CONFIG)
terrain_known_library(imgui WANTED "Dear ImGui 1.86 (Debian: libimgui-dev)"
    HEADER imgui.h SUBFOLDER imgui MARK "IMGUI_VERSION_NUM +1(8[6-9]|9[01])" LIBRARY imgui)
# Debian's Dear ImGui is static, and leaves its fonts to this.
terrain_known_library(libstb WANTED "stb" HEADER stb_truetype.h SUBFOLDER stb LIBRARY stb)
terrain_known_library(egl WANTED "EGL (Debian: libegl-dev)" HEADER EGL/egl.h LIBRARY EGL)
terrain_known_library(x11 WANTED "Xlib (Debian: libx11-dev)" HEADER X11/Xlib.h LIBRARY X11)
terrain_known_library(png WANTED "libpng (Debian: libpng-dev)" TARGETS PNG::PNG PACKAGE PNG)
terrain_known_library(assimp WANTED "assimp 5 (Debian: libassimp-dev)" TARGETS assimp::assimp
    VCPKG_PACKAGE assimp CONFIG HEADER assimp/cimport.h LIBRARY assimp)
terrain_known_library(meshoptimizer WANTED "meshoptimizer (Debian: libmeshoptimizer-dev)"
    TARGETS meshoptimizer::meshoptimizer PACKAGE meshoptimizer CONFIG)
terrain_known_library(glfw WANTED "GLFW 3.3 (Debian: libglfw3-dev)"
    TARGETS glfw PACKAGE glfw3 CONFIG MINIMUM 3.3)
terrain_known_library(ode WANTED "ODE 0.16 (Debian: libode-dev)" TARGETS ODE::ODE
    PACKAGE ode CONFIG HEADER ode/ode.h LIBRARY ode)

# The tests and the benchmark.
terrain_known_library(cmocka WANTED "cmocka 1.1.5 (Debian: libcmocka-dev)"
    HEADER cmocka.h MARK assert_float_equal LIBRARY cmocka)
terrain_known_library(ogre WANTED "OGRE 1.12" HEADER OgreBuildSettings.h SUBFOLDER OGRE
    MARK "OGRE_VERSION_MINOR 12" LIBRARY OgreMain)
terrain_known_library(ogre_terrain WANTED "OGRE's Terrain" HEADER OgreTerrain.h
    SUBFOLDER OGRE/Terrain LIBRARY OgreTerrain)
