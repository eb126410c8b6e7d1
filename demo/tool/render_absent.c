/* render, on systems that have no EGL to build it with. */
#include "tool/tool.h"

bool tool_render(tool *self)
{
    return DEMO_FAIL(
        &self->error, TERRAIN_ERROR_GRAPHICS,
        "This terrain-tool was built without EGL, so it cannot render. Use terrain-demo "
        "--screenshot.");
}
