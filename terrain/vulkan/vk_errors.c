/* Reporting failures. */
#include <stdarg.h>
#include <stdio.h>

#include "vk_device.h"

void trn_vk_set_error(terrain_error *error, terrain_code code, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->code = code;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool trn_vk_works(const trn_vk_device *self, terrain_error *error)
{
    if (self->device.failure.code != TERRAIN_OK && error)
        *error = self->device.failure;
    return self->device.failure.code == TERRAIN_OK;
}

bool trn_vk_check(trn_vk_device *self, VkResult result, const char *what, terrain_error *error)
{
    switch (result) {
    case VK_SUCCESS:
        return true;
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    case VK_ERROR_TOO_MANY_OBJECTS:
        return TRN_VK_FAIL(error, TERRAIN_ERROR_MEMORY, "The GPU has no memory left for %s.", what);
    case VK_ERROR_OUT_OF_HOST_MEMORY:
    case VK_ERROR_OUT_OF_POOL_MEMORY:
    case VK_ERROR_FRAGMENTED_POOL:
    case VK_ERROR_MEMORY_MAP_FAILED:
        return TRN_VK_FAIL(error, TERRAIN_ERROR_MEMORY, "Vulkan has no memory left for %s.", what);
    case VK_ERROR_DEVICE_LOST:
        trn_vk_set_error(
            &self->device.failure, TERRAIN_ERROR_GRAPHICS,
            "The Vulkan device was lost. Destroy the renderer, and make another on a new device.");
        (void)trn_vk_works(self, error);
        return false;
    default:
        return TRN_VK_FAIL(error, TERRAIN_ERROR_GRAPHICS, "Vulkan could not make %s (VkResult %d).",
                           what, (int)result);
    }
}

bool trn_vk_check_struct(const void *given, size_t size, const char *name, terrain_error *error)
{
    return (given && *(const size_t *)given == size) ||
           TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                       "The %s is NULL, or was not started with TERRAIN_DECLARE or TERRAIN_INIT.",
                       name);
}
