/* Makes a renderer on a Vulkan device. */
#include <stdio.h>

#include "vk_device.h"

enum {
    MOST_QUEUE_FAMILIES = 64
};

static void destroy_device(terrain_device *device)
{
    trn_vk_device *self = trn_vk_of(device);
    TRN_VK_DESTROY(self, Framebuffer, self->empty_framebuffer);
    TRN_VK_DESTROY(self, QueryPool, self->timestamps);
    trn_vk_retire(self, self->captured);
    trn_vk_close_descriptors(self);
    trn_vk_close_targets(self);
    self->finished_frame = UINT64_MAX;
    trn_vk_destroy_retired(self);
    trn_vk_trim_chunks(self, &self->staging, true);
    trn_vk_trim_chunks(self, &self->streaming, true);
    trn_vk_free(self, self->unpacked);
    trn_vk_free(self, self->pending);
    trn_vk_free(self, (void *)self->objects);
    trn_vk_free(self, self);
}

/* Uploads are queued whenever they come, and there is no state to put back. */
static void begin_uploads(terrain_device *device, bool restore_state)
{
    (void)device;
    (void)restore_state;
}

static void end_uploads(terrain_device *device)
{
    (void)device;
}

static const terrain_device_functions vk_functions = {.destroy = destroy_device,
                                                      .release = trn_vk_release,
                                                      .begin_uploads = begin_uploads,
                                                      .end_uploads = end_uploads,
                                                      .make_texture = trn_vk_make_texture,
                                                      .write_texture = trn_vk_write_texture,
                                                      .read_texture = trn_vk_read_texture,
                                                      .write_buffer = trn_vk_write_buffer,
                                                      .make_pipeline = trn_vk_make_program,
                                                      .clamps_depth = trn_vk_clamps_depth,
                                                      .begin_pass = trn_vk_begin_pass,
                                                      .end_pass = trn_vk_end_pass,
                                                      .set_target = trn_vk_set_target,
                                                      .ready_pipeline = trn_vk_ready_pipeline,
                                                      .use_pipeline = trn_vk_use_pipeline,
                                                      .draw = trn_vk_draw,
                                                      .write_timestamp = trn_vk_write_timestamp,
                                                      .read_timestamp = trn_vk_read_timestamp};

trn_vk_device *trn_vk_of_renderer(const terrain_renderer *renderer, terrain_error *error)
{
    terrain_device *device = terrain_device_of(renderer);
    if (device && device->call == &vk_functions)
        return trn_vk_of(device);
    trn_vk_set_error(error, TERRAIN_ERROR_ARGUMENT,
                     "This call needs a renderer from terrain_vulkan_renderer_create.");
    return NULL;
}

static bool check_desc(const terrain_vulkan_desc *desc, terrain_error *error)
{
    if (!trn_vk_check_struct(desc, sizeof *desc, "terrain_vulkan_desc", error))
        return false;
    if (!desc->world || !desc->get_instance_proc_addr || !desc->instance ||
        !desc->physical_device || !desc->device)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "terrain_vulkan_desc needs a world, get_instance_proc_addr, an "
                           "instance, a physical device and a device.");
    if (desc->frames_in_flight < 1 || desc->frames_in_flight > TERRAIN_VULKAN_MAX_FRAMES)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "frames_in_flight is from 1 to %d, not %u.", TERRAIN_VULKAN_MAX_FRAMES,
                           desc->frames_in_flight);
    return true;
}

static bool find_abilities(trn_vk_device *self, terrain_error *error)
{
    VkPhysicalDeviceProperties properties;
    self->api.GetPhysicalDeviceProperties(self->host.physical_device, &properties);
    self->api.GetPhysicalDeviceMemoryProperties(self->host.physical_device, &self->memory_types);
    if (properties.apiVersion < VK_API_VERSION_1_1)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                           "Drawing needs Vulkan 1.1, but %s has 1.0.", properties.deviceName);
    self->limits = properties.limits;
    self->device = (terrain_device){
        .call = &vk_functions,
        .version = TERRAIN_DEVICE_VERSION,
        .max_texture_size = (int32_t)self->limits.maxImageDimension2D,
        .tessellates = self->features.tessellationShader,
        .why_no_tessellation =
            "The feature tessellationShader is not in terrain_vulkan_desc.features.",
        .takes_spirv = true,
        .needs_zero_to_one_depth = true,
        .reads_late = true,
        .software = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU,
        .draws_wireframe = self->features.fillModeNonSolid,
        .captures_indexed_draws = true,
        .refuses_updates = true};
    (void)snprintf(self->device.name, sizeof self->device.name, "%.127s", properties.deviceName);
    return true;
}

static bool open_device(trn_vk_device *self, terrain_error *error)
{
    const char *missing = trn_vk_load(&self->api, &self->host);
    if (missing)
        return TRN_VK_FAIL(error, TERRAIN_ERROR_GRAPHICS,
                           "get_instance_proc_addr does not find %s.", missing);
    VkQueueFamilyProperties families[MOST_QUEUE_FAMILIES];
    uint32_t count = MOST_QUEUE_FAMILIES;
    const uint32_t family = self->host.queue_family;
    self->api.GetPhysicalDeviceQueueFamilyProperties(self->host.physical_device, &count, families);
    if (family >= count || !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
        return TRN_VK_FAIL(error, TERRAIN_ERROR_ARGUMENT,
                           "This device has no queue family %u that draws.", family);
    return find_abilities(self, error) && trn_vk_unpack_modules(self, error) &&
           trn_vk_open_own_targets(self, error) && trn_vk_open_descriptors(self, error) &&
           trn_vk_open_timestamps(self, families[family].timestampValidBits, error);
}

terrain_renderer *terrain_vulkan_renderer_create(const terrain_vulkan_desc *desc,
                                                 terrain_error *error)
{
    if (!check_desc(desc, error))
        return NULL;
    const trn_vk_device start = {
        .hooks = *terrain_device_hooks(desc->world),
        .host = *desc,
        .frame = 1,
        .staging = {TRN_VK_FOR_STAGING,
                    .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT},
        .streaming = {TRN_VK_FOR_STREAMING, .usage = VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                                                     VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
                                                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT}};
    trn_vk_device *self = trn_vk_new(&start, sizeof start, error);
    if (!self)
        return NULL;
    *self = start;
    if (desc->features)
        self->features = *desc->features;
    if (open_device(self, error))
        return terrain_device_renderer_create(desc->world, &self->device, false, error);
    destroy_device(&self->device);
    return NULL;
}
