#include "unit/draw/recording_device.h"

#include "support/test.h"

#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif
// NOLINTBEGIN(misc-unused-parameters)

static recording_device *recorder(terrain_device *device)
{
    return (recording_device *)device;
}

static terrain_handle new_handle(terrain_device *device)
{
    recording_device *self = recorder(device);
    assert_true(++self->last_handle < RECORDED_HANDLES);
    self->live[self->last_handle] = true;
    return self->last_handle;
}

static void assert_live_or_none(terrain_device *device, terrain_handle handle)
{
    assert_true(handle == 0 || recorder(device)->live[handle]);
}

static void destroy(terrain_device *device)
{
    recorder(device)->destroyed = true;
}

static void free_handle(terrain_device *device, terrain_resource_kind kind, terrain_handle handle)
{
    assert_live_or_none(device, handle);
    recorder(device)->live[handle] = false;
}

static void begin_uploads(terrain_device *device, bool restore_state)
{
    assert_false(recorder(device)->uploading);
    recorder(device)->uploading = true;
}

static void end_uploads(terrain_device *device)
{
    assert_true(recorder(device)->uploading);
    recorder(device)->uploading = false;
}

static void assert_may_upload(terrain_device *device, const terrain_texture *texture)
{
    assert_true(recorder(device)->uploading);
    assert_true(texture->streamed || !recorder(device)->in_pass);
}

static bool make_texture(terrain_device *device, terrain_texture *texture, const char *what,
                         terrain_error *error)
{
    assert_may_upload(device, texture);
    texture->handle = new_handle(device);
    return true;
}

static void write_texture(terrain_device *device, const terrain_texture *texture,
                          terrain_texture_area area, const void *texels)
{
    assert_may_upload(device, texture);
    assert_true(recorder(device)->live[texture->handle]);
    assert_in_range(area.rect.column + area.rect.width, 1, texture->width);
    assert_in_range(area.rect.row + area.rect.height, 1, texture->height);
    recorder(device)->textures_written++;
}

static bool write_buffer(terrain_device *device, terrain_buffer *buffer, const void *bytes,
                         size_t count, const char *what, terrain_error *error)
{
    assert_true(buffer->streamed || !buffer->handle);
    if (!buffer->handle)
        buffer->handle = new_handle(device);
    buffer->room = count;
    return true;
}

static terrain_handle make_pipeline(terrain_device *device, const terrain_pipeline_desc *desc,
                                    terrain_error *error)
{
    assert_true(device->tessellates || !desc->texts[TERRAIN_STAGE_EVALUATION][0]);
    if (recorder(device)->inspect_pipeline)
        recorder(device)->inspect_pipeline(desc);
    recorder(device)->pipelines_made++;
    return new_handle(device);
}

/* The test patches, as a tessellator that cuts every cell from the north-west draws them. */
static bool read_texture(terrain_device *device, const terrain_texture *texture, void *texels)
{
    recording_device *self = recorder(device);
    assert_true(!self->in_pass && self->live[texture->handle]);
    if (self->reads_to_refuse-- > 0)
        return false;
    memset(texels, self->draws_no_patches ? 0 : 255,
           (size_t)4 * (size_t)(texture->width * texture->height));
    return true;
}

static bool clamps_depth(terrain_device *device)
{
    return false;
}

static bool begin_pass(terrain_device *device, const terrain_device_pass *desc,
                       terrain_error *error)
{
    assert_false(recorder(device)->in_pass);
    recorder(device)->in_pass = true;
    recorder(device)->off_screen = desc->off_screen;
    return true;
}

static void end_pass(terrain_device *device)
{
    assert_true(recorder(device)->in_pass);
    recorder(device)->in_pass = recorder(device)->has_pipeline = false;
}

static void set_target(terrain_device *device, const terrain_texture *array, int32_t slice)
{
    assert_true(array->drawn_into && recorder(device)->off_screen &&
                recorder(device)->live[array->handle]);
    assert_in_range(slice, 0, array->slices - 1);
    recorder(device)->target_bytes[array->handle] =
        (uint64_t)array->width * (uint64_t)array->height * (uint64_t)array->slices *
        (array->format == TERRAIN_TEXEL_RG32UI ? 8 : 4);
}

static void use_pipeline(terrain_device *device, terrain_handle pipeline,
                         const terrain_raster_state *raster, const terrain_bindings *bindings)
{
    recording_device *self = recorder(device);
    assert_true(self->in_pass && self->live[pipeline]);
    for (int slot = 0; slot < TERRAIN_TEXTURE_SLOTS; slot++)
        assert_live_or_none(device, bindings->textures[slot].texture);
    for (int slot = 0; slot < TERRAIN_BLOCK_SLOTS; slot++)
        assert_live_or_none(device, bindings->blocks[slot]);
    self->has_pipeline = true;
    self->raster = *raster;
    if (bindings->anisotropy > self->most_anisotropy)
        self->most_anisotropy = bindings->anisotropy;
}

static bool draw(terrain_device *device, const terrain_draw_call *call, terrain_error *error)
{
    recording_device *self = recorder(device);
    assert_true(self->has_pipeline);
    if (!call->vertices.layout && !call->instances.layout)
        return true;
    assert_true(self->live[call->vertices.layout ? call->vertices.buffer : call->instances.buffer]);
    self->draws++;
    if (self->off_screen)
        self->rectangles += call->instance_count;
    else if (call->primitive == TERRAIN_PATCHES)
        self->patches += call->count / call->patch_points;
    else
        self->instances += call->instance_count;
    return true;
}

// NOLINTEND(misc-unused-parameters)

void recording_device_init(recording_device *self, bool tessellates)
{
    static const terrain_device_functions functions = {.destroy = destroy,
                                                       .release = free_handle,
                                                       .begin_uploads = begin_uploads,
                                                       .end_uploads = end_uploads,
                                                       .make_texture = make_texture,
                                                       .write_texture = write_texture,
                                                       .set_target = set_target,
                                                       .write_buffer = write_buffer,
                                                       .make_pipeline = make_pipeline,
                                                       .read_texture = read_texture,
                                                       .clamps_depth = clamps_depth,
                                                       .begin_pass = begin_pass,
                                                       .end_pass = end_pass,
                                                       .use_pipeline = use_pipeline,
                                                       .draw = draw};
    *self = (recording_device){.device = {&functions, TERRAIN_DEVICE_VERSION, "A recorder",
                                          .max_texture_size = 4096, .tessellates = tessellates}};
}

int recording_device_count_live(const recording_device *self)
{
    int count = 0;
    for (int handle = 0; handle < RECORDED_HANDLES; handle++)
        count += self->live[handle];
    return count;
}

uint64_t recording_device_target_bytes(const recording_device *self)
{
    uint64_t bytes = 0;
    for (int handle = 0; handle < RECORDED_HANDLES; handle++)
        bytes += self->live[handle] ? self->target_bytes[handle] : 0;
    return bytes;
}
