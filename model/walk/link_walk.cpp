#include "model/walk/link_walk.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::walk
{

void passLink(Walk& walk, const format::LinkMessage& link, const Origin& origin, const VisitLink& visit,
              bool isNameless)
{
    Damage* damage = origin.damage;
    // A header that was cut off is reported as an object of its own, with its path.
    if (link.kind == LinkKind::Hard && !walk.reader().holds({link.target, 1}) &&
        !wasCutOff(walk.file(), {link.target, 1}) && !walk.file().partOfSet()) [[unlikely]] {
        damage = walk.report({FaultCode::OutOfRange, origin.holder,
                              phrase("its link \"{}\" points to {}, past the end of the file at {}",
                                     printable(link.name), link.target, walk.reader().end())},
                             origin)
                     .damage;
    }
    if (damage) [[unlikely]] {
        Walk::lose(damage, LossKind::Links, isNameless ? std::nullopt : std::optional(link.name));
        ++damage->doubtfulLinks;
    }
    visit({link, damage, isNameless});
}

} // namespace h5loupe::walk
