// The edge rule for meshes: the twin of mesh_edge_rule.c, which builds on lod/edge_rule.c.

float trn_nearness(float away)
{
    if (away <= TRN_NEAR || TRN_FAR < 0.0)
        return 1.0;
    return max((TRN_FAR - away) / (TRN_FAR - TRN_NEAR), 0.0);
}

// `away` is the distance of the edge's middle. All but `away` and `span` is error in metres.
float trn_segments(float span, float away, float bulge, vec2 roughness)
{
    int mode = int(TRN_MODE);
    float least = max(span / 64.0, 1e-12);
    if (mode == 0) {
        float nearest = max(away - span / 2.0, least);
        float pixels_a_metre = trn_view_eye.w * trn_nearness(nearest) / nearest;
        float segments = span * pixels_a_metre / TRN_EDGE_PIXELS;
        if (TRN_MAX_ERROR_PIXELS > 0.0) {
            vec3 excess = vec3(bulge, roughness) * pixels_a_metre / TRN_MAX_ERROR_PIXELS;
            float if_smooth = sqrt(excess.x + excess.z);
            float if_rough = (excess.y + sqrt(excess.y * excess.y + 4.0 * excess.x)) / 2.0;
            segments = max(segments, min(if_smooth, if_rough));
        }
        return segments * TRN_DENSITY;
    }
    float share = mode == 1 ? trn_nearness(away) : 1.0;
    float factor = TRN_MAX_FACTOR - (TRN_MAX_FACTOR - TRN_MIN_FACTOR) * (1.0 - share);
    float segments = mode == 2 ? span / TRN_EDGE_LENGTH : factor * span / TRN_CELL / 64.0;
    return min(segments, span * trn_view_eye.w / max(away, least) / 2.0) * TRN_DENSITY;
}
