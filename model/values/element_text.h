#pragma once

#include "model/format/object/attribute.h"

namespace h5loupe::values
{

/// Follows the elements that only point to their value. In a file they point into global heaps and to object headers;
/// in a buffer that libhdf5 has filled, they point into memory.
class Targets
{
public:
    struct Sequence {
        format::Block content;
        /// In elements of the base type; for a string, in bytes.
        std::uint64_t length = 0;
    };

    virtual ~Targets() = default;

    /// What an element of a variable-length type holds. An error is a few words to show in its place.
    virtual Result<Sequence> sequenceOf(const format::Datatype& type, format::Bytes element) = 0;

    /// Where an object reference leads.
    virtual format::Address objectOf(format::Bytes element) = 0;
};

struct TextStyle {
    /// The text is cut short with "…" after about this many bytes.
    std::size_t longest = 0;
    bool quotesStrings = false;
    /// A padded string ends at its padding, and not at its first zero.
    bool showsInnerZeros = false;
};

inline constexpr TextStyle attributeStyle{.longest = 2000, .quotesStrings = true};
inline constexpr TextStyle cellStyle{.longest = 200, .showsInnerZeros = true};

/// The element that starts `bytes` or, given a shape, an array of them in C order. The text is printable, and leaves
/// out the elements that `bytes` is too short for.
std::string elementText(const format::Datatype& type, format::Bytes bytes, Targets& targets, const TextStyle& style,
                        std::span<const std::uint64_t> shape = {});

/// All its values; in hex if its type or shape could not be decoded.
std::string attributeText(const format::AttributeMessage& attribute, Targets& targets);

} // namespace h5loupe::values
