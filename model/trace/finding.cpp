#include "model/trace/finding.h"

namespace h5loupe::trace
{
namespace
{

struct CodeWriter {
    std::string_view operator()(const ChunkThrash&) const { return "chunk_cache_thrash"; }
    std::string_view operator()(const DatasetReopened&) const { return "dataset_reopened"; }
    std::string_view operator()(const MetadataThrash&) const { return "metadata_cache_thrash"; }
    std::string_view operator()(const FileReopened&) const { return "file_reopened"; }
    std::string_view operator()(const ChunksMisfit&) const { return "chunks_misfit"; }
};

} // namespace

bool Finding::needsSettings() const
{
    const auto* reopened = std::get_if<DatasetReopened>(&cause);
    return reopened != nullptr
               ? reopened->needsCache
               : std::holds_alternative<ChunkThrash>(cause) || std::holds_alternative<MetadataThrash>(cause);
}

std::string_view codeOf(const Finding& finding)
{
    return std::visit(CodeWriter(), finding.cause);
}

} // namespace h5loupe::trace
