#include "model/values/selection.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <charconv>
#include <optional>

namespace h5loupe::values
{
namespace
{

/// A dimension may take all 64 bits, so the sign stands apart.
struct SignedIndex {
    std::uint64_t magnitude = 0;
    bool isNegative = false;

    /// How many indexes of the axis lie below this one; or at or below it.
    std::uint64_t countBelow(std::uint64_t size, bool isIncluded) const
    {
        const std::uint64_t itself = isIncluded ? 1 : 0;
        if (isNegative)
            return magnitude > size ? 0 : size - magnitude + itself;
        return std::min(format::cappedSum(magnitude, itself), size);
    }
};

std::string_view withoutSpace(std::string_view text)
{
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string_view withoutBrackets(std::string_view text)
{
    text = withoutSpace(text);
    const bool isEnclosed =
        (text.starts_with('[') && text.ends_with(']')) || (text.starts_with('(') && text.ends_with(')'));
    return isEnclosed ? text.substr(1, text.size() - 2) : text;
}

std::vector<std::string_view> splitAndTrim(std::string_view text, char separator)
{
    std::vector<std::string_view> parts;
    for (std::size_t first = 0; first <= text.size();) {
        const std::size_t end = std::min(text.find(separator, first), text.size());
        parts.push_back(withoutSpace(text.substr(first, end - first)));
        first = end + 1;
    }
    return parts;
}

bool isEllipsis(std::string_view term)
{
    return term == "..." || term == "…";
}

std::optional<SignedIndex> parseIndex(std::string_view text)
{
    const bool hasMinus = text.starts_with('-');
    if (hasMinus || text.starts_with('+'))
        text.remove_prefix(1);
    if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos)
        return std::nullopt;
    // A number that is too large leaves this as it is.
    std::uint64_t magnitude = format::allOnes;
    std::from_chars(text.data(), text.data() + text.size(), magnitude);
    return SignedIndex{magnitude, hasMinus && magnitude > 0};
}

Result<Slice> parseSlice(std::string_view term, std::size_t axis, std::uint64_t size)
{
    const auto malformed = [&] {
        return fail(fmt::format("\"{}\" is neither an index nor a slice such as 10:20 or ::2", printable(term)));
    };
    const std::vector<std::string_view> words = splitAndTrim(term, ':');
    std::array<std::optional<SignedIndex>, 3> numbers;
    if (term.empty() || words.size() > numbers.size())
        return malformed();
    for (std::size_t word = 0; word < words.size(); ++word) {
        numbers[word] = parseIndex(words[word]);
        if (!numbers[word] && !words[word].empty())
            return malformed();
    }
    const auto& [from, to, by] = numbers;
    if (words.size() == 1) {
        if (from->isNegative ? from->magnitude > size : from->magnitude >= size)
            return fail(fmt::format("index {} lies outside dimension {}, whose size is {}", term, axis, size));
        return Slice::single(from->countBelow(size, false));
    }
    const auto [step, isReversed] = by.value_or(SignedIndex{1});
    if (step == 0)
        return fail("a step cannot be 0");
    const std::optional<SignedIndex>& lower = isReversed ? to : from;
    const std::optional<SignedIndex>& upper = isReversed ? from : to;
    const std::uint64_t first = lower ? lower->countBelow(size, isReversed) : 0;
    const std::uint64_t end = upper ? upper->countBelow(size, isReversed) : size;
    if (end <= first)
        return Slice();
    const std::uint64_t count = format::divideUp(end - first, step);
    return Slice{isReversed ? end - 1 - (count - 1) * step : first, count, count == 1 ? 1 : step, isReversed};
}

} // namespace

Selection Selection::all(std::span<const std::uint64_t> shape)
{
    Selection selection;
    for (const std::uint64_t size : shape)
        selection.axes.push_back({.count = size});
    return selection;
}

std::uint64_t Selection::elements() const
{
    std::uint64_t count = 1;
    for (const Slice& slice : axes)
        count = format::cappedProduct(count, slice.count);
    return count;
}

std::vector<std::uint64_t> Selection::shape() const
{
    std::vector<std::uint64_t> sizes;
    for (const Slice& slice : axes) {
        if (slice.keepsAxis)
            sizes.push_back(slice.count);
    }
    return sizes;
}

bool Selection::liesWithin(std::span<const std::uint64_t> shape) const
{
    return std::ranges::equal(axes, shape, [](const Slice& slice, std::uint64_t size) {
        return slice.count == 0 ||
               (slice.step > 0 &&
                format::cappedSum(slice.start, format::cappedProduct(slice.count - 1, slice.step)) < size);
    });
}

Dimensions Selection::elementAt(std::uint64_t position) const
{
    Dimensions element;
    element.resize(axes.size());
    for (std::size_t axis = axes.size(); axis-- > 0; position /= axes[axis].count)
        element[axis] = axes[axis].at(position % axes[axis].count);
    return element;
}

Result<Selection> parseSelection(std::string_view text, std::span<const std::uint64_t> shape)
{
    const auto refuse = [&](std::string_view reason) {
        return fail(fmt::format("Cannot select \"{}\": {}.", printable(text), reason));
    };
    std::vector<std::string_view> terms = splitAndTrim(withoutBrackets(text), ',');
    if (terms.back().empty() && (terms.size() == 1 || !terms.front().empty()))
        terms.pop_back();
    const auto ellipses = static_cast<std::size_t>(std::ranges::count_if(terms, isEllipsis));
    if (ellipses > 1)
        return refuse("\"...\" may stand only once");
    const std::size_t named = terms.size() - ellipses;
    if (named > shape.size()) {
        return refuse(fmt::format("it names {}, and the dataset has {}", countOf(named, "dimension"),
                                  shape.empty() ? "none" : std::to_string(shape.size())));
    }
    Selection selection = Selection::all(shape);
    std::size_t axis = 0;
    for (const std::string_view term : terms) {
        if (isEllipsis(term)) {
            axis += shape.size() - named;
            continue;
        }
        const Result<Slice> slice = parseSlice(term, axis, shape[axis]);
        if (!slice)
            return refuse(slice.error().message);
        selection.axes[axis++] = *slice;
    }
    return selection;
}

} // namespace h5loupe::values
