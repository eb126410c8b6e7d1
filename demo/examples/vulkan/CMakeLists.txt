if(NOT TERRAIN_GLSLANG)
    return()
endif()
# demo/vulkan stands for the instance, the device and the images that an engine has already.
terrain_example(vulkan drawing.c ring_hunt.c swapchain.c)
terrain_add_shading(example-vulkan NAME ring_shading SOURCE ring.glsl)
target_link_libraries(example-vulkan PRIVATE terrain::vulkan terrain_demo_vulkan)
terrain_use(example-vulkan PRIVATE sdl2main sdl2)
