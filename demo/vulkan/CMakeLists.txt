if(NOT TARGET terrain::vulkan)
    return()
endif()

set(glad ${CMAKE_CURRENT_BINARY_DIR}/glad)
set(extensions VK_EXT_debug_utils VK_EXT_transform_feedback VK_EXT_validation_features
               VK_KHR_surface VK_KHR_swapchain)
list(JOIN extensions , extensions)
terrain_glad(${glad} --api vulkan=1.3 --extensions ${extensions} c --loader)

add_library(terrain_demo_vulkan STATIC ${glad}/src/vulkan.c ${glad}/include/glad/vulkan.h
                                       host_context.c host_frames.c host_memory.c host_offscreen.c
                                       host_target.c)
terrain_compile_options(terrain_demo_vulkan)
target_include_directories(terrain_demo_vulkan SYSTEM PUBLIC ${glad}/include)
target_link_libraries(terrain_demo_vulkan PUBLIC terrain::vulkan terrain_demo_gl ${CMAKE_DL_LIBS})
