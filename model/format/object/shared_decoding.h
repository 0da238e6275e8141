#pragma once

#include "model/base/made_in_place.h"
#include "model/format/object/shared_messages.h"

#include <type_traits>

namespace h5loupe::format
{

/// Decodes the messages of one object, wherever they lie.
struct MessageSource {
    SharedMessages& shared;
    /// The named datatypes that the messages refer to.
    std::vector<Address>& namedTypes;

    /// Runs `decode` on the body or, if that only refers to a shared message, on that message.
    /// Leaves nothing if it could not be decoded whole.
    template <typename Value, typename Decode>
    void decodeInto(std::optional<Value>& value, MessageHeader message, Cursor& body, const Decode& decode) const
    {
        const auto decodeWhole = [&](Cursor& cursor) {
            value.emplace(MadeInPlace{[&] { return decode(cursor); }});
            if (!cursor.ok())
                value.reset();
        };
        if (!message.isShared) [[likely]]
            decodeWhole(body);
        else if (!followReference(message.type, body, decodeWhole))
            value.reset();
    }

    template <typename Decode>
    auto decode(MessageHeader message, Cursor& body, const Decode& decode) const
    {
        std::optional<std::invoke_result_t<Decode, Cursor&>> value;
        decodeInto(value, message, body, decode);
        return value;
    }

    /// The named datatype that was met since `namedTypes` had that size, if any.
    Address namedTypeSince(std::size_t size) const { return namedTypes.size() > size ? namedTypes[size] : Address(); }

    /// False if the message is missing or faulty, and so no measure for the messages beside it.
    bool followReference(MessageType type, Cursor& body, const std::function<void(Cursor&)>& decode) const;
};

} // namespace h5loupe::format
