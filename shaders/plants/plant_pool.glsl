// The pool of draw/plants/plant_pool.h.

uvec4 trn_read_pool(uint texel)
{
    return texelFetch(trn_plant_pool, ivec2(texel % TRN_POOL_WIDTH, texel / TRN_POOL_WIDTH), 0);
}
