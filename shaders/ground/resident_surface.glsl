// The smooth surface at any lattice point, for what has no patch to go by.

// From the finest tile at or above `level` that the GPU holds. The top one is always there.
vec3 trn_resident_surface(ivec2 point, int level)
{
    int top = trn_page_anchor[0].z;
    TrnPatch own;
    own.origin = min(point, max(trn_lattice.zw - 1, 0));
    if (TRN_EDITED) {
        int finest = max(level + trn_layout.x, trn_fine_layout.x);
        own.fine_shift = -1;
        for (int shift = finest; shift < finest + TRN_FINE_STAND_INS && own.fine_shift < 0; shift++)
            trn_find_fine_heights(own, own.origin, min(shift, 29));
    }
    uint entry = 0u;
    for (level = clamp(level, 0, top); entry == 0u && level <= top; level++) {
        own.tile_shift = level + trn_layout.x;
        entry = trn_find_entry(0, 0, level, own.origin >> own.tile_shift >> TRN_TILE_SHIFT);
    }
    own.texel = trn_slot_place(trn_slot_of(entry), trn_atlas_shift.x) * TRN_TILE_SIDE + TRN_TILE_BORDER -
                ((own.origin >> own.tile_shift) & -TRN_TILE_CELLS);
    own.origin = point;
    own.shift = 0;
    return trn_surface(own, ivec2(0), 1.0);
}
