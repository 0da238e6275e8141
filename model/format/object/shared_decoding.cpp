#include "model/format/object/shared_decoding.h"

#include <fmt/format.h>

namespace h5loupe::format
{

bool MessageSource::followReference(MessageType type, Cursor& body, const std::function<void(Cursor&)>& decode) const
{
    const SharedReference reference = decodeSharedReference(body);
    if (!body.ok())
        return false;
    const SharedMessages::Found& found = shared.find(type, reference);
    if (reference.object.isDefined() && (found.isObstructed || !found.block.bytes.empty()))
        namedTypes.push_back(reference.object);
    if (found.block.bytes.empty()) {
        if (!found.isObstructed)
            body.flag(FaultCode::OutOfRange, fmt::format("its shared {} message is not where it points", nameOf(type)));
        return false;
    }

    // The bytes lie in another structure, so their fields get no range in this one.
    Status status{found.holder};
    Cursor cursor(found.block.bytes, body.isRecording() ? Address() : found.block.location, status, body.widths(),
                  body.recorder());
    {
        const auto group = cursor.group("shared_message", "The message itself, which lies in another structure.");
        cursor.linkGroup(found.holder);
        decode(cursor);
    }
    if (Recorder* recorder = body.recorder())
        recorder->currentGroup().value = recorder->last().value + " (shared)";
    // A named datatype is checked as an object of its own.
    if (status.fault && !found.isObstructed && !reference.object.isDefined())
        body.flag(status.fault->code, status.fault->detail);
    return !status.fault;
}

} // namespace h5loupe::format
