#include "model/rescue/loose_datasets.h"

#include "model/base/text.h"
#include "model/filter/deflate.h"
#include "model/filter/deflated_size.h"
#include "model/filter/unpacker.h"
#include "model/rescue/made_values.h"
#include "model/rescue/naming.h"
#include "model/search/windows.h"
#include "model/sets/conversion.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>

namespace h5loupe::rescue
{

namespace
{

using Proof = search::LooseChunk::Proof;
using Stack = std::vector<search::LooseChunk>;

/// How unlike the first and the last byte of the elements are. `step` leads from one element's to the next's.
std::uint64_t contrastOf(Bytes bytes, std::size_t elements, std::size_t step, std::size_t lastByteAt)
{
    std::array<std::int64_t, 256> balance{};
    for (std::size_t element = 0; element < elements; ++element) {
        ++balance[bytes[element * step]];
        --balance[bytes[element * step + lastByteAt]];
    }
    std::uint64_t contrast = 0;
    for (const std::int64_t count : balance)
        contrast += std::abs(count);
    return contrast;
}

/// The high and low bytes of numbers are spread differently, which shows only where each is looked for in its place.
bool seemsShuffled(const File& file, const Stack& stack, const search::Pattern& pattern)
{
    const std::size_t size = pattern.type->decoded().size;
    search::WindowReader reader(file);
    filter::Workspace workspace;
    const Bytes bytes = filter::inflate(reader.read(stack[stack.size() / 2].bytes), pattern.plainBytes(), workspace)
                            .value_or(filter::Inflated())
                            .plain;
    const std::size_t elements = bytes.size() / size;
    return contrastOf(bytes, elements, 1, (size - 1) * elements) > contrastOf(bytes, elements, size, size - 1);
}

/// The filters that a chunk went through, and whose parameters decide what it unpacks to.
content::Filters decisiveFilters(const search::Pattern& pattern, std::uint32_t filterMask)
{
    content::Filters decisive;
    for (const content::Filter& filter : pattern.filters) {
        const bool isIdle = filter == content::Filter::builtIn(format::BuiltInFilter::Shuffle, 1);
        if ((filterMask & 1) == 0 && !isIdle && !filter::describesItself(filter.view()))
            decisive.push_back(filter);
        filterMask >>= 1;
    }
    return decisive;
}

/// The patterns by which a chunk would have other values than by this one.
search::PatternSet readingOtherwise(const search::Pattern& pattern, std::span<const search::Pattern> others,
                                    std::uint32_t filterMask)
{
    search::PatternSet differing;
    for (std::size_t index = 0; index < others.size(); ++index)
        differing[index] = !sets::areStoredAlike(pattern.type->decoded(), others[index].type->decoded()) ||
                           decisiveFilters(pattern, filterMask) != decisiveFilters(others[index], filterMask);
    return differing;
}

/// "/a in good.h5, /b and 3 more".
std::string originsOf(search::PatternSet chosen, std::span<const search::Pattern> patterns)
{
    constexpr std::size_t mostNamed = 3;
    std::vector<std::string_view> named;
    for (std::size_t index = 0; index < patterns.size() && named.size() < mostNamed; ++index) {
        if (chosen[index])
            named.emplace_back(patterns[index].origin);
    }
    return fmt::format("{}{}", fmt::join(named, ", "),
                       chosen.count() > named.size() ? fmt::format(" and {} more", chosen.count() - named.size()) : "");
}

/// Chunks of one pattern, about which the same can be said.
struct Pile {
    Stack stack;
    search::PatternSet alike;
    /// Those of `alike` that would give other values.
    search::PatternSet rivals;
};

/// By whether another pattern disputes their values.
std::map<bool, Pile> pilesOf(const Stack& stack, const search::Pattern& pattern,
                             std::span<const search::Pattern> others)
{
    std::map<std::uint32_t, search::PatternSet> differingByMask;
    std::map<bool, Pile> piles;
    for (const search::LooseChunk& chunk : stack) {
        const auto [differing, isNew] = differingByMask.try_emplace(chunk.filterMask);
        if (isNew)
            differing->second = readingOtherwise(pattern, others, chunk.filterMask);
        const search::PatternSet rivals = chunk.alike & differing->second;
        Pile& pile = piles[rivals.any()];
        pile.stack.push_back(chunk);
        pile.alike |= chunk.alike;
        pile.rivals |= rivals;
    }
    return piles;
}

std::string evidenceFor(const Pile& pile, const search::Pattern& pattern, std::span<const search::Pattern> others)
{
    const auto has = [&](Proof proof) { return std::ranges::count(pile.stack, proof, &search::LooseChunk::proof) > 0; };
    std::string words = fmt::format("{} like those of {}, in the order in which they lie in the file. ",
                                    countOf(pile.stack.size(), "chunk"), pattern.origin);
    words += has(Proof::Guessed)   ? "They were cut at a guess, so they may be shifted, or no chunks at all."
             : has(Proof::Fits)    ? "They have no mark, and are known only by filling the room between other things."
             : has(Proof::Indexed) ? "A part of an index lists them."
                                   : "Each unpacks to exactly a chunk's size.";
    if (const search::PatternSet twins = pile.alike & ~pile.rivals; twins.any())
        words += fmt::format(" Chunks of {} look the same.", originsOf(twins, others));
    if (pile.rivals.any())
        words += fmt::format(" Chunks of {} look the same, but have another type or other filters, so any of those "
                             "among these have wrong values.",
                             originsOf(pile.rivals, others));
    return words;
}

/// Where an index has said it, the first element that each chunk held.
std::optional<content::Attribute> placesOf(const Stack& stack, std::size_t rank,
                                           const std::map<Address, const Lead*>& leads)
{
    std::vector<std::uint64_t> places(stack.size() * rank, format::allOnes);
    bool isAnyKnown = false;
    for (std::size_t index = 0; index < stack.size(); ++index) {
        const auto lead = leads.find(stack[index].bytes.start);
        if (lead != leads.end() && lead->second->bytes == stack[index].bytes && lead->second->offset.size() == rank) {
            std::ranges::copy(lead->second->offset, &places[index * rank]);
            isAnyKnown = true;
        }
    }
    return isAnyKnown
               ? std::optional(numbersAttribute("h5loupe_first_elements", places, std::array{stack.size(), rank}))
               : std::nullopt;
}

Entry& addStack(const Scene& scene, const Stack& stack, const search::Pattern& pattern, Inventory& inventory)
{
    content::Object object{.kind = ObjectKind::Dataset, .generation = content::Generation::V18, .type = {pattern.type}};
    content::Dataset& dataset = object.dataset.emplace(content::Dataset{.layout = LayoutClass::Chunked});
    dataset.space.shape.append(stack.size());
    for (const std::uint64_t size : pattern.chunkShape)
        dataset.space.shape.append(size);
    Dimensions chunkShape = dataset.space.maximum = dataset.space.shape;
    chunkShape[0] = 1;
    dataset.array = {.tiling = {dataset.space.shape, chunkShape},
                     .elementBytes = object.type->size,
                     .fillValue = pattern.fillValue,
                     .filters = pattern.filters,
                     .source = scene.file.source()};
    const std::string form = toText(dataset.space) + ' ' + toText(*object.type);

    std::vector<std::uint64_t> addresses;
    std::vector<content::StoredChunk> chunks;
    for (const search::LooseChunk& chunk : stack) {
        chunks.push_back({addresses.size(), chunk.bytes.start.value + scene.file.userBlockBytes(), chunk.bytes.size,
                          chunk.filterMask});
        addresses.push_back(chunk.bytes.start.value);
    }
    object.attributes.push_back(numbersAttribute("h5loupe_chunk_addresses", addresses, std::array{addresses.size()}));
    Entry& entry = inventory.addMade(std::move(object));
    entry.foundAt = stack.front().bytes.start;
    entry.form = form;
    entry.claimsChunks = true;
    entry.chunks = std::move(chunks);
    return entry;
}

void addStreams(const Scene& scene, const Stack& stack, Inventory& inventory)
{
    const std::uint32_t plainBytes = stack.front().plainBytes;
    const search::Pattern bytes{*parseType("uint8"),
                                {plainBytes},
                                {content::Filter::builtIn(format::BuiltInFilter::Deflate, filter::usualDeflateLevel)}};
    Entry& entry = addStack(scene, stack, bytes, inventory);
    entry.evidence = fmt::format("{} that each unpack to {}, in the order in which they lie in the file. "
                                 "Nothing says what the bytes mean: a like file, or a type and shape, would.",
                                 countOf(stack.size(), "gzip stream"), countOf(plainBytes, "byte"));
    addToLostAndFound(inventory, entry, "streams");
}

void addChunks(const Scene& scene, const Stack& stack, const Patterns& patterns,
               const std::map<Address, const Lead*>& leads, Inventory& inventory)
{
    const search::LooseChunk& first = stack.front();
    search::Pattern pattern = patterns.all()[*first.pattern];
    std::string remarks;
    if (patterns.isStatedByHand(*first.pattern) && !pattern.filters.empty() && pattern.type->decoded().size > 1) {
        const bool isShuffled = seemsShuffled(scene.file, stack, pattern);
        if (isShuffled)
            pattern.filters.insert(pattern.filters.begin(), content::Filter::builtIn(format::BuiltInFilter::Shuffle,
                                                                                     pattern.type->decoded().size));
        remarks =
            fmt::format(" By how their bytes are spread, they were taken as {}shuffled.", isShuffled ? "" : "not ");
    }
    if (!scene.isUnfinished && !scene.isDamaged && !scene.isCut)
        remarks += " The file is sound, so they were deleted, or rewritten since.";
    for (const auto& [isDisputed, pile] : pilesOf(stack, pattern, patterns.all())) {
        Entry& entry = addStack(scene, pile.stack, pattern, inventory);
        entry.evidence = evidenceFor(pile, pattern, patterns.all()) + remarks;
        if (auto places = placesOf(pile.stack, pattern.chunkShape.size(), leads))
            entry.made->attributes.push_back(std::move(*places));
        addToLostAndFound(inventory, entry, isDisputed || first.proof == Proof::Guessed ? "guessed" : "chunks");
    }
}

} // namespace

void addLooseDatasets(const Scene& scene, std::span<const search::LooseChunk> chunks, const Patterns& patterns,
                      std::span<const Lead> leads, Inventory& inventory)
{
    std::map<std::tuple<std::optional<std::uint32_t>, std::uint32_t, bool>, Stack> stacks;
    for (const search::LooseChunk& chunk : chunks)
        stacks[{chunk.pattern, chunk.plainBytes, chunk.proof == Proof::Guessed}].push_back(chunk);
    std::map<Address, const Lead*> leadsByAddress;
    for (const Lead& lead : leads)
        leadsByAddress.emplace(lead.bytes.start, &lead);

    for (const auto& [kind, stack] : stacks) {
        if (stack.front().pattern)
            addChunks(scene, stack, patterns, leadsByAddress, inventory);
        else
            addStreams(scene, stack, inventory);
    }
}

} // namespace h5loupe::rescue
