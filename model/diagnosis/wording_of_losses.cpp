#include "model/diagnosis/wording_of_losses.h"

#include "model/base/text.h"
#include "model/diagnosis/wording.h"

#include <algorithm>
#include <fmt/format.h>

namespace h5loupe::diagnosis
{

namespace
{

/// Lists keep one form for every range, as scripts read them.
Phrase inSentence(const LostItem& item)
{
    const auto* range = std::get_if<index::ElementRange>(&item);
    return range && !range->first.empty() && range->first == range->last
               ? Phrase("element " + format::coordinatesText(range->first))
               : describe(item);
}

} // namespace

Phrase toPhrase(const ObjectName& object)
{
    if (object.path)
        return printable(*object.path);
    return object.address.isDefined() ? phrase("the object at {}", object.address) : "the file";
}

Phrase describe(const LostItem& item)
{
    if (const auto* name = std::get_if<std::string>(&item))
        return printable(*name);
    if (const auto* object = std::get_if<ObjectName>(&item))
        return toPhrase(*object);
    const auto& [first, last] = std::get<index::ElementRange>(item);
    return first.empty()
               ? "the value"
               : fmt::format("elements {} to {}", format::coordinatesText(first), format::coordinatesText(last));
}

Phrase shortened(const Phrase& item)
{
    constexpr std::size_t longest = 80;
    const std::string text = item.text();
    if (text.size() <= longest)
        return item;
    std::size_t cut = longest;
    while ((text[cut] & 0xc0) == 0x80)
        --cut;
    return text.substr(0, cut) + "…";
}

Phrase firstItems(std::span<const LostItem> items)
{
    Phrase list;
    for (const LostItem& item : items.first(std::min(items.size(), itemsInMessage)))
        list += (list.empty() ? ": " : "; ") + shortened(inSentence(item));
    return items.size() > itemsInMessage ? list + "; and more" : list;
}

Phrase lossWords(const Loss& loss)
{
    std::string counts;
    for (const auto& [lost, noun] :
         {std::pair{loss.links, "link"}, {loss.chunks, "chunk"}, {loss.attributes, "attribute"}}) {
        if (lost)
            counts += fmt::format("{}{}{}", counts.empty() ? "" : " and ", lost->isUpperBound ? "up to " : "",
                                  countOf(lost->count, noun));
    }
    if (!counts.empty())
        return phrase(" {} {}{}.", loss.isOnlyInDoubt ? "This puts in doubt" : "This costs", counts,
                      firstItems(loss.items));
    return loss.items.empty() ? Phrase() : phrase(" Affected{}.", firstItems(loss.items));
}

} // namespace h5loupe::diagnosis
