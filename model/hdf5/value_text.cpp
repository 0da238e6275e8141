#include "model/hdf5/value_text.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <numeric>
#include <vector>

namespace h5loupe::hdf5
{
namespace
{

constexpr std::size_t valueTextLimit = 200;

/// Members of a packed compound need not be aligned.
template <typename T>
T loadUnaligned(const void* bytes)
{
    T value;
    std::memcpy(static_cast<void*>(&value), bytes, sizeof(T));
    return value;
}

template <typename T>
std::string numberText(hid_t type, hid_t wanted, const std::byte* value)
{
    std::vector<std::byte> buffer(value, value + H5Tget_size(type));
    buffer.resize(std::max(buffer.size(), sizeof(T)));
    check(H5Tconvert(type, wanted, 1, buffer.data(), nullptr, H5P_DEFAULT), "convert a number");
    return fmt::format("{}", loadUnaligned<T>(buffer.data()));
}

std::string floatText(hid_t type, const std::byte* value)
{
    if (H5Tget_size(type) <= sizeof(float))
        return numberText<float>(type, H5T_NATIVE_FLOAT, value);
    if (H5Tget_size(type) <= sizeof(double))
        return numberText<double>(type, H5T_NATIVE_DOUBLE, value);
    return numberText<long double>(type, H5T_NATIVE_LDOUBLE, value);
}

std::string stringText(hid_t type, const std::byte* value)
{
    std::string_view text(reinterpret_cast<const char*>(value), H5Tget_size(type));
    if (H5Tis_variable_str(type) > 0) {
        const auto* characters = loadUnaligned<const char*>(value);
        text = characters != nullptr ? characters : "";
    } else if (H5Tget_strpad(type) == H5T_STR_NULLTERM) {
        text = text.substr(0, text.find('\0'));
    } else {
        text = text.substr(0, text.find_last_not_of(H5Tget_strpad(type) == H5T_STR_SPACEPAD ? ' ' : '\0') + 1);
    }
    if (text.size() <= valueTextLimit)
        return printable(text);
    // The cut must not fall inside a character.
    std::size_t length = valueTextLimit;
    while (length > valueTextLimit - 3 && (static_cast<unsigned char>(text[length]) & 0xc0) == 0x80)
        --length;
    return printable(text.substr(0, length)) + "…";
}

template <typename Item>
std::string listText(std::size_t count, std::string_view separator, const Item& item)
{
    std::string text;
    for (std::size_t position = 0; position < count; ++position) {
        text += position == 0 ? "" : separator;
        if (text.size() > valueTextLimit)
            return text + "…";
        text += item(position);
    }
    return text;
}

/// The elements of an array, a sequence or a complex number.
std::string elementsText(hid_t type, const std::byte* first, std::size_t count)
{
    const TypeHandle element(H5Tget_super(type), "read an element type");
    const std::size_t size = H5Tget_size(element.id());
    return listText(count, ", ", [&](std::size_t at) { return valueText(element.id(), first + at * size); });
}

std::string arrayText(hid_t type, const std::byte* value)
{
    std::array<hsize_t, H5S_MAX_RANK> dimensions{};
    const int rank = check(H5Tget_array_dims2(type, dimensions.data()), "read an array type");
    const hsize_t count = std::accumulate(dimensions.begin(), dimensions.begin() + rank, hsize_t{1}, std::multiplies());
    return '[' + elementsText(type, value, count) + ']';
}

std::string compoundText(hid_t type, const std::byte* value)
{
    const auto memberText = [&](std::size_t position) {
        const auto member = static_cast<unsigned>(position);
        const TypeHandle memberType(H5Tget_member_type(type, member), "read a member's type");
        return memberName(type, member) + ": " + valueText(memberType.id(), value + H5Tget_member_offset(type, member));
    };
    return '{' + listText(static_cast<std::size_t>(check(H5Tget_nmembers(type), "count members")), ", ", memberText) +
           '}';
}

std::string enumText(hid_t type, const std::byte* value)
{
    std::array<char, 256> name{};
    if (H5Tenum_nameof(type, value, name.data(), name.size() - 1) >= 0)
        return printable(name.data());
    return elementsText(type, value, 1);
}

} // namespace

std::string valueText(hid_t type, const std::byte* value)
{
    switch (H5Tget_class(type)) {
    case H5T_INTEGER:
        return H5Tget_sign(type) == H5T_SGN_NONE ? numberText<unsigned long long>(type, H5T_NATIVE_ULLONG, value)
                                                 : numberText<long long>(type, H5T_NATIVE_LLONG, value);
    case H5T_FLOAT:
        return floatText(type, value);
    case H5T_STRING:
        return stringText(type, value);
    case H5T_COMPOUND:
        return compoundText(type, value);
    case H5T_ENUM:
        return enumText(type, value);
    case H5T_ARRAY:
        return arrayText(type, value);
    case H5T_VLEN: {
        const auto sequence = loadUnaligned<hvl_t>(value);
        return '[' + elementsText(type, static_cast<const std::byte*>(sequence.p), sequence.len) + ']';
    }
    case H5T_REFERENCE:
        return H5Tequal(type, H5T_STD_REF_OBJ) > 0 ? fmt::format("object at {:#x}", loadUnaligned<hobj_ref_t>(value))
                                                   : "reference";
#if H5_VERSION_GE(2, 0, 0)
    case H5T_COMPLEX:
        return '(' + elementsText(type, value, 2) + ')';
#endif
    default:
        return listText(H5Tget_size(type), " ",
                        [&](std::size_t at) { return fmt::format("{:02x}", std::to_integer<unsigned>(value[at])); });
    }
}

std::string memberName(hid_t type, unsigned member)
{
    char* name = H5Tget_member_name(type, member);
    if (name == nullptr)
        throwFailure("read a member's name");
    std::string text = printable(name);
    H5free_memory(name);
    return text;
}

} // namespace h5loupe::hdf5
