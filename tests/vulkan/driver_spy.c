#include "vulkan/driver_spy.h"

#include "support/test.h"

driver_spy spy;

static void note_offence(bool committed, const char *what)
{
    if (committed)
        print_error("Terrain is at fault: %s\n", what);
    spy.offences += committed;
}

static bool call_fails(void)
{
    spy.fallible_calls++;
    const bool fails =
        spy.fallible_calls == spy.failing_call || (spy.keeps_failing && spy.failed_calls > 0);
    spy.failed_calls += fails;
    return fails;
}

static VkResult note_made(VkResult result, const VkAllocationCallbacks *allocator)
{
    note_offence(allocator != spy.allocator, "the wrong allocator");
    spy.objects_made += result == VK_SUCCESS;
    spy.live_objects += result == VK_SUCCESS;
    return result;
}

static void note_destroyed(bool existed, const VkAllocationCallbacks *allocator)
{
    note_offence(existed && allocator != spy.allocator, "the wrong allocator");
    spy.live_objects -= existed;
}

/* A failed call leaves its output undefined, so it gets what must not be destroyed. */
static VkResult fill_handle(void *handle, VkResult result)
{
    memset(handle, 0x5A, sizeof(uint64_t));
    return result;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names. */
#define EACH_OBJECT(DO)                                                                            \
    DO(AllocateMemory, FreeMemory, VkMemoryAllocateInfo, VkDeviceMemory, false)                    \
    DO(CreateShaderModule, DestroyShaderModule, VkShaderModuleCreateInfo, VkShaderModule,          \
       spy.draws_nothing)                                                                          \
    USUAL(DO, Buffer)                                                                              \
    USUAL(DO, DescriptorPool)                                                                      \
    USUAL(DO, DescriptorSetLayout)                                                                 \
    USUAL(DO, Framebuffer)                                                                         \
    USUAL(DO, Image)                                                                               \
    USUAL(DO, ImageView)                                                                           \
    USUAL(DO, PipelineLayout)                                                                      \
    USUAL(DO, QueryPool)                                                                           \
    USUAL(DO, RenderPass)                                                                          \
    USUAL(DO, Sampler)
#define USUAL(DO, Type) DO(Create##Type, Destroy##Type, Vk##Type##CreateInfo, Vk##Type, false)

#define WRAP_OBJECT(make, destroy, Info, Handle, pretends)                                         \
    static VkResult VKAPI_CALL spy##make(VkDevice device, const Info *info,                        \
                                         const VkAllocationCallbacks *allocator, Handle *made)     \
    {                                                                                              \
        if (call_fails())                                                                          \
            return fill_handle(made, spy.failure);                                                 \
        return note_made((pretends) ? fill_handle(made, VK_SUCCESS)                                \
                                    : glad_vk##make(device, info, allocator, made),                \
                         allocator);                                                               \
    }                                                                                              \
    static void VKAPI_CALL spy##destroy(VkDevice device, Handle handle,                            \
                                        const VkAllocationCallbacks *allocator)                    \
    {                                                                                              \
        note_destroyed(handle != VK_NULL_HANDLE, allocator);                                       \
        if (!(pretends))                                                                           \
            glad_vk##destroy(device, handle, allocator);                                           \
    }
EACH_OBJECT(WRAP_OBJECT)
/* NOLINTEND(bugprone-macro-parentheses) */

static VkResult VKAPI_CALL spyCreateGraphicsPipelines(VkDevice device, VkPipelineCache cache,
                                                      uint32_t count,
                                                      const VkGraphicsPipelineCreateInfo *infos,
                                                      const VkAllocationCallbacks *allocator,
                                                      VkPipeline *made)
{
    note_offence(cache != spy.cache, "the wrong pipeline cache");
    note_offence(count != 1, "more pipelines at once than this spy can count");
    *made = VK_NULL_HANDLE;
    if (call_fails())
        return spy.failure;
    spy.pipelines_made++;
    return note_made(spy.draws_nothing
                         ? fill_handle(made, VK_SUCCESS)
                         : vkCreateGraphicsPipelines(device, cache, 1, infos, allocator, made),
                     allocator);
}

static void VKAPI_CALL spyDestroyPipeline(VkDevice device, VkPipeline pipeline,
                                          const VkAllocationCallbacks *allocator)
{
    note_destroyed(pipeline != VK_NULL_HANDLE, allocator);
    if (!spy.draws_nothing)
        vkDestroyPipeline(device, pipeline, allocator);
}

static VkResult VKAPI_CALL spyAllocateDescriptorSets(VkDevice device,
                                                     const VkDescriptorSetAllocateInfo *info,
                                                     VkDescriptorSet *sets)
{
    return call_fails() ? spy.failure : vkAllocateDescriptorSets(device, info, sets);
}

static VkResult VKAPI_CALL spyBindBufferMemory(VkDevice device, VkBuffer buffer,
                                               VkDeviceMemory memory, VkDeviceSize offset)
{
    return call_fails() ? spy.failure : vkBindBufferMemory(device, buffer, memory, offset);
}

static VkResult VKAPI_CALL spyBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory,
                                              VkDeviceSize offset)
{
    return call_fails() ? spy.failure : vkBindImageMemory(device, image, memory, offset);
}

static VkResult VKAPI_CALL spyMapMemory(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset,
                                        VkDeviceSize size, VkMemoryMapFlags flags, void **bytes)
{
    return call_fails() ? spy.failure : vkMapMemory(device, memory, offset, size, flags, bytes);
}

static VkResult VKAPI_CALL spyGetQueryPoolResults(VkDevice device, VkQueryPool pool, uint32_t first,
                                                  uint32_t count, size_t size, void *results,
                                                  VkDeviceSize stride, VkQueryResultFlags flags)
{
    note_offence(flags & VK_QUERY_RESULT_WAIT_BIT, "waiting for a query");
    return spy.failure == VK_ERROR_DEVICE_LOST && call_fails()
               ? spy.failure
               : vkGetQueryPoolResults(device, pool, first, count, size, results, stride, flags);
}

static void VKAPI_CALL spyCmdBindPipeline(VkCommandBuffer commands, VkPipelineBindPoint point,
                                          VkPipeline pipeline)
{
    if (!spy.draws_nothing)
        vkCmdBindPipeline(commands, point, pipeline);
}

static void VKAPI_CALL spyCmdDraw(VkCommandBuffer commands, uint32_t count, uint32_t instances,
                                  uint32_t first, uint32_t first_instance)
{
    if (!spy.draws_nothing)
        vkCmdDraw(commands, count, instances, first, first_instance);
}

static void VKAPI_CALL spyCmdDrawIndexed(VkCommandBuffer commands, uint32_t count,
                                         uint32_t instances, uint32_t first, int32_t offset,
                                         uint32_t first_instance)
{
    if (!spy.draws_nothing)
        vkCmdDrawIndexed(commands, count, instances, first, offset, first_instance);
}

static PFN_vkVoidFunction VKAPI_CALL spyGetDeviceProcAddr(VkDevice device, const char *name);

#define ENTRY(name) {"vk" #name, (PFN_vkVoidFunction)spy##name},
#define OBJECT_ENTRIES(make, destroy, Info, Handle, pretends) ENTRY(make) ENTRY(destroy)
#define EACH_OTHER(DO)                                                                             \
    DO(CreateGraphicsPipelines)                                                                    \
    DO(DestroyPipeline)                                                                            \
    DO(AllocateDescriptorSets)                                                                     \
    DO(BindBufferMemory)                                                                           \
    DO(BindImageMemory)                                                                            \
    DO(MapMemory)                                                                                  \
    DO(GetQueryPoolResults)                                                                        \
    DO(CmdBindPipeline)                                                                            \
    DO(CmdDraw)                                                                                    \
    DO(CmdDrawIndexed)                                                                             \
    DO(GetDeviceProcAddr)

static PFN_vkVoidFunction stand_in_for(const char *name, PFN_vkVoidFunction real)
{
    static const struct {
        const char *name;
        PFN_vkVoidFunction function;
    } wrapped[] = {EACH_OBJECT(OBJECT_ENTRIES) EACH_OTHER(ENTRY)};
    static const char *const forbidden[] = {"vkQueue", "vkGetDeviceQueue", "Wait",
                                            "Fence",   "vkCreate",         "vkAllocate"};
    for (size_t i = 0; i < sizeof wrapped / sizeof *wrapped; i++)
        if (strcmp(name, wrapped[i].name) == 0)
            return wrapped[i].function;
    for (size_t i = 0; i < sizeof forbidden / sizeof *forbidden; i++)
        note_offence(strstr(name, forbidden[i]) != NULL, name);
    return real;
}

static PFN_vkVoidFunction VKAPI_CALL spyGetDeviceProcAddr(VkDevice device, const char *name)
{
    return stand_in_for(name, vkGetDeviceProcAddr(device, name));
}

PFN_vkVoidFunction VKAPI_CALL spy_loader(VkInstance instance, const char *name)
{
    return stand_in_for(name, vkGetInstanceProcAddr(instance, name));
}
