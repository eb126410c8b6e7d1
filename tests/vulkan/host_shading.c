/* A shading that terrain_add_shading compiled reads the host's own sets and push constants. */
#include "vulkan/both_apis.h"

#include "tinted_shading.h"

typedef struct tint {
    VkDescriptorSetLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet sets[2];
    vk_mapped_buffer colours[2]; /* The gain and the offset. */
    float mesh_colour[4];
    terrain_shading *shading;
} tint;

static void make_set(tint *self, int which)
{
    terrain_error error;
    VkDevice device = rig_vulkan_context.device;
    const VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                             self->pool, 1, &self->layout};
    assert_int_equal(vkAllocateDescriptorSets(device, &set, &self->sets[which]), VK_SUCCESS);
    assert_ok(vk_mapped_buffer_create(&self->colours[which], &rig_vulkan_context, sizeof(float[4]),
                                      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, &error),
              error);
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = self->sets[which],
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        .pBufferInfo = &(VkDescriptorBufferInfo){self->colours[which].handle, 0, VK_WHOLE_SIZE}};
    vkUpdateDescriptorSets(device, 1, &write, 0, NULL);
}

static void tint_create(tint *self)
{
    terrain_error error;
    VkDevice device = rig_vulkan_context.device;
    const VkDescriptorSetLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &(VkDescriptorSetLayoutBinding){0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1,
                                                     VK_SHADER_STAGE_FRAGMENT_BIT, NULL}};
    const VkDescriptorPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = 2,
        .poolSizeCount = 1,
        .pPoolSizes = &(VkDescriptorPoolSize){VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 2}};
    assert_int_equal(vkCreateDescriptorSetLayout(device, &layout, NULL, &self->layout), VK_SUCCESS);
    assert_int_equal(vkCreateDescriptorPool(device, &pool, NULL, &self->pool), VK_SUCCESS);
    make_set(self, 0);
    make_set(self, 1);
    const terrain_vulkan_shading_desc desc = {
        sizeof desc, &tinted_shading, 2, {self->layout, self->layout}, sizeof self->mesh_colour};
    self->shading = terrain_vulkan_shading_create(with_vulkan.rig.renderer, &desc, &error);
    assert_ok(self->shading, error);
}

static void tint_destroy(tint *self)
{
    terrain_shading_destroy(self->shading);
    vk_mapped_buffer_destroy(&self->colours[0], &rig_vulkan_context);
    vk_mapped_buffer_destroy(&self->colours[1], &rig_vulkan_context);
    vkDestroyDescriptorPool(rig_vulkan_context.device, self->pool, NULL);
    vkDestroyDescriptorSetLayout(rig_vulkan_context.device, self->layout, NULL);
}

static void bind_tint(void *user, uint32_t program)
{
    (void)program;
    const tint *self = user;
    VkCommandBuffer draws = with_vulkan.rig.vulkan->frame->draws;
    VkPipelineLayout layout =
        terrain_vulkan_shading_layout(with_vulkan.rig.renderer, self->shading);
    vkCmdBindDescriptorSets(draws, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 1, 2, self->sets, 0,
                            NULL);
    vkCmdPushConstants(draws, layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof self->mesh_colour,
                       self->mesh_colour);
}

static uint8_t *tinted_picture(tint *self, const float gain[4], const float offset[4])
{
    memcpy(self->colours[0].bytes, gain, sizeof(float[4]));
    memcpy(self->colours[1].bytes, offset, sizeof(float[4]));
    const terrain_pass pass = {
        .size = sizeof pass, .shading = self->shading, .set_uniforms = bind_tint, .user = self};
    return showcase_picture(&with_vulkan, &pass);
}

static void it_has_the_materials_and_its_own_inputs(void **state)
{
    (void)state;
    tint self = {0};
    tint_create(&self);
    /* The built-in look lights plants more cheaply than its parts do. */
    both_set("plants.grow=off");
    const terrain_pass linear = {.size = sizeof linear, .linear_output = true};
    uint8_t *expected = showcase_picture(&with_opengl, &linear);
    const float none[4] = {0}, whole[4] = {1, 1, 1, 1};
    assert_same_picture("the look, by its parts", expected, tinted_picture(&self, whole, none));

    both_set("plants.grow=on");
    self.mesh_colour[2] = 0.6f;
    uint8_t *flat = tinted_picture(&self, none, (const float[]){0.2f, 0.4f, 0, 1});
    int ground = 0, boulder = 0, sky = 0;
    for (int i = 0; i < SHOWCASE_WIDTH * SHOWCASE_HEIGHT; i++) {
        ground += memcmp(flat + 4 * i, (const uint8_t[]){51, 102, 0, 255}, 4) == 0;
        boulder += memcmp(flat + 4 * i, (const uint8_t[]){51, 102, 153, 255}, 4) == 0;
        sky += flat[4 * i + 3] == 0;
    }
    assert_true(ground > boulder && boulder > 100);
    assert_int_equal(ground + boulder + sky, SHOWCASE_WIDTH * SHOWCASE_HEIGHT);
    free(flat);
    free(expected);
    tint_destroy(&self);
}

static void glsl_is_refused_with_the_way_to_compile_it(void **state)
{
    (void)state;
    terrain_error error;
    assert_null(terrain_shading_create(with_vulkan.rig.renderer, "none",
                                       "void terrain_shade(TerrainSurface s) {}", &error));
    assert_non_null(strstr(error.message, "shading"));
    assert_non_null(strstr(error.message, "terrain_"));
}

int test_host_shading(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(it_has_the_materials_and_its_own_inputs, both_reset),
        cmocka_unit_test_setup(glsl_is_refused_with_the_way_to_compile_it, both_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
