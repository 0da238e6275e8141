#include "model/format/core/object_kinds.h"

namespace h5loupe::format
{

std::string_view nameOf(ObjectKind kind)
{
    switch (kind) {
    case ObjectKind::Group:
        return "group";
    case ObjectKind::Dataset:
        return "dataset";
    case ObjectKind::Datatype:
        return "datatype";
    case ObjectKind::Unknown:
        return "unknown";
    }
    return {};
}

std::string_view nameOf(LayoutClass layout)
{
    switch (layout) {
    case LayoutClass::Compact:
        return "compact";
    case LayoutClass::Contiguous:
        return "contiguous";
    case LayoutClass::Chunked:
        return "chunked";
    case LayoutClass::Virtual:
        return "virtual";
    }
    return {};
}

} // namespace h5loupe::format
