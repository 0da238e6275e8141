#pragma once

#include "model/format/object/object_content.h"
#include "model/walk/walk.h"

namespace h5loupe::walk
{

/// Valid during the call only.
struct FoundLink {
    const format::LinkMessage& message;
    /// The damage that it lies in, or was found through.
    const Damage* damage = nullptr;
    /// The name is gone, but the object may be there.
    bool isNameless = false;
};

using VisitLink = std::function<void(const FoundLink&)>;

/// Checks where a hard link leads, counts the link against any damage, and visits it.
void passLink(Walk& walk, const format::LinkMessage& link, const Origin& origin, const VisitLink& visit,
              bool isNameless = false);

void walkSymbolTable(Walk& walk, const format::SymbolTable& table, const Origin& from, const VisitLink& visit);
void walkDenseLinks(Walk& walk, const format::DenseStorage& storage, const Origin& from, const VisitLink& visit);

using VisitAttribute = std::function<void(const format::AttributeMessage&, const Origin&)>;

/// Returns the number of attributes, unreadable ones included.
std::uint64_t walkDenseAttributes(Walk& walk, format::ObjectContent& object, const Origin& from,
                                  const VisitAttribute& visit);

} // namespace h5loupe::walk
