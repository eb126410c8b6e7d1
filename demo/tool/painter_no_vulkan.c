#include "system/fail.h"
#include "tool/painter.h"

painter *painter_create_vulkan(const painter_desc *desc, terrain_error *error)
{
    (void)desc;
    demo_set_error(error, TERRAIN_ERROR_GRAPHICS,
                   "This terrain-tool was built without Vulkan. Build it with TERRAIN_VULKAN=ON.");
    return NULL;
}
