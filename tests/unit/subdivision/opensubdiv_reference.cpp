#include "opensubdiv_reference.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <opensubdiv/far/primvarRefiner.h>
#include <opensubdiv/far/topologyDescriptor.h>

using namespace OpenSubdiv;

namespace
{
struct weighted_point {
    // OpenSubdiv needs the methods below, on what is otherwise plain data.
    float xyz[3]; // NOLINT(misc-non-private-member-variables-in-classes)

    void Clear()
    {
        std::fill_n(xyz, 3, 0.0F);
    }

    void AddWithWeight(const weighted_point &other, float weight)
    {
        for (int axis = 0; axis < 3; axis++)
            xyz[axis] += weight * other.xyz[axis];
    }
};
} // namespace

size_t subdivide_by_opensubdiv(const terrain_mesh_desc *cage, float (*points)[3], size_t capacity)
{
    std::vector<int> sides(cage->triangle_count, 3);
    sides.insert(sides.end(), cage->quad_count, 4);
    std::vector<int> corners(cage->indices, cage->indices + 3 * cage->triangle_count);
    corners.insert(corners.end(), cage->quad_indices, cage->quad_indices + 4 * cage->quad_count);
    const std::vector<int> creases(cage->crease_indices,
                                   cage->crease_indices + 2 * cage->crease_count);
    Far::TopologyDescriptor topology;
    topology.numVertices = static_cast<int>(cage->vertex_count);
    topology.numFaces = static_cast<int>(sides.size());
    topology.numVertsPerFace = sides.data();
    topology.vertIndicesPerFace = corners.data();
    topology.numCreases = static_cast<int>(cage->crease_count);
    topology.creaseVertexIndexPairs = creases.data();
    topology.creaseWeights = cage->crease_sharpness;

    using factory = Far::TopologyRefinerFactory<Far::TopologyDescriptor>;
    Sdc::Options rules;
    rules.SetVtxBoundaryInterpolation(Sdc::Options::VTX_BOUNDARY_EDGE_AND_CORNER);
    const std::unique_ptr<Far::TopologyRefiner> refiner(factory::Create(
        topology,
        factory::Options(cage->quad_count > 0 ? Sdc::SCHEME_CATMARK : Sdc::SCHEME_LOOP, rules)));
    refiner->RefineUniform(Far::TopologyRefiner::UniformOptions(cage->subdivisions));

    std::vector<weighted_point> coarse(cage->vertex_count);
    for (size_t i = 0; i < coarse.size(); i++)
        std::copy_n(cage->positions + 3 * i, 3, coarse[i].xyz);
    for (int level = 1; level <= cage->subdivisions; level++) {
        std::vector<weighted_point> fine(
            static_cast<size_t>(refiner->GetLevel(level).GetNumVertices()));
        Far::PrimvarRefiner(*refiner).Interpolate(level, coarse, fine);
        coarse.swap(fine);
    }
    const size_t count = std::min(coarse.size(), capacity);
    for (size_t i = 0; i < count; i++)
        std::copy_n(coarse[i].xyz, 3, points[i]);
    return count;
}
