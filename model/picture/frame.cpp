#include "model/picture/frame.h"

#include "model/base/text.h"
#include "model/values/numbers.h"

#include <cmath>
#include <cstring>

namespace h5loupe::picture
{
namespace
{

/// The least that reading one element takes in: a packed chunk, or a page's worth of plain values.
Dimensions readUnitOf(const values::DatasetValues& dataset)
{
    constexpr std::uint64_t pageBytes = 4096;
    const format::ObjectContent& object = dataset.object();
    Dimensions unit = object.isChunked() ? object.layout->chunkShape : dataset.shape();
    if (object.isChunked() && object.filters)
        return unit;
    std::uint64_t room = pageBytes / dataset.type().size;
    for (std::size_t axis = unit.size(); axis-- > 0;) {
        unit[axis] = std::clamp<std::uint64_t>(room, 1, unit[axis]);
        room /= unit[axis];
    }
    return unit;
}

/// One axis of the frame while its step is being chosen.
struct Sampling {
    Span span;
    std::uint64_t unit = 1;
    std::uint64_t step = 1;

    std::uint64_t count() const { return (span.count - 1) / step + 1; }
    std::uint64_t units() const { return std::min(count(), (span.end() - 1) / unit - span.first / unit + 1); }
    void widen() { step = format::cappedSum(step, step / 8 + 1); }
    values::Slice slice() const { return {span.first, count(), std::min(step, span.count)}; }
};

void chooseSlices(const values::DatasetValues& dataset, Cells& cells)
{
    const Plane& plane = cells.plane;
    const Dimensions unit = readUnitOf(dataset);
    const std::uint64_t size = dataset.type().size;
    const std::uint64_t mostElements = std::clamp<std::uint64_t>(Frame::mostBytes / size, 1, Frame::mostElements);
    const std::uint64_t mostUnits = std::clamp<std::uint64_t>(
        Frame::mostBytesUnpacked / format::cappedProduct(unit.product(), size), 1, Frame::mostReads);
    Sampling rows{plane.rows, plane.rowAxis ? unit[*plane.rowAxis] : 1};
    Sampling columns{plane.columns, unit[plane.columnAxis]};
    while (format::cappedProduct(rows.units(), columns.units()) > mostUnits)
        (rows.units() > columns.units() ? rows : columns).widen();
    while (format::cappedProduct(rows.count(), columns.count()) > mostElements)
        (rows.count() > columns.count() ? rows : columns).widen();
    cells.rows = rows.slice();
    cells.columns = columns.slice();
}

void convertToNumbers(Frame& frame, const Quantity& quantity)
{
    const std::size_t size = quantity.type->size;
    if (size == frame.values.elementBytes && !frame.cells.plane.isTransposed())
        return values::toDoubles(*quantity.type, frame.values.bytes, frame.cells.numbers);
    std::vector<std::uint8_t> gathered(frame.cells.numbers.size() * size);
    for (std::size_t cell = 0; cell < frame.cells.numbers.size(); ++cell)
        std::memcpy(&gathered[cell * size], &frame.values.at(frame.cells.positionOf(cell))[quantity.offset], size);
    values::toDoubles(*quantity.type, gathered, frame.cells.numbers);
}

Mark markOf(values::GapKind kind)
{
    return kind == values::GapKind::Absent ? Mark::Absent : kind == values::GapKind::Bad ? Mark::Bad : Mark::Unreadable;
}

void markCells(Frame& frame)
{
    const std::span<const double> numbers = frame.cells.numbers;
    const std::span<Mark> marks = frame.cells.marks;
    for (std::size_t cell = 0; cell < marks.size(); ++cell) {
        if (const double number = numbers[cell]; !std::isfinite(number))
            marks[cell] = markOfNumber(number);
    }
    if (frame.values.gaps.empty())
        return;
    std::vector<Mark> gapMarks;
    gapMarks.reserve(frame.values.gaps.size());
    for (const values::Gap& gap : frame.values.gaps)
        gapMarks.push_back(markOf(gap.kind()));
    for (std::size_t cell = 0; cell < marks.size(); ++cell) {
        if (const std::uint32_t number = frame.values.gapNumbers[frame.cells.positionOf(cell)]; number != 0)
            marks[cell] = gapMarks[number - 1];
    }
}

} // namespace

Mark markOfNumber(double number)
{
    return std::isfinite(number) ? Mark::Number
           : std::isnan(number)  ? Mark::NotANumber
           : number > 0          ? Mark::PlusInfinity
                                 : Mark::MinusInfinity;
}

std::vector<Quantity> quantitiesOf(const format::Datatype& type)
{
    std::vector<Quantity> quantities;
    const auto add = [&](std::string name, const format::Datatype& part, std::uint64_t offset) {
        if (values::isNumber(part) && part.size > 0 && format::cappedSum(offset, part.size) <= type.size)
            quantities.push_back({std::move(name), &part, offset});
    };
    add({}, type, 0);
    if (type.typeClass == format::TypeClass::Complex) {
        add("real", type.base(), 0);
        add("imaginary", type.base(), type.size / 2);
    } else if (type.typeClass == format::TypeClass::Compound) {
        for (const format::TypeMember& member : type.members)
            add(printable(member.name), member.type, member.offset);
    }
    return quantities;
}

tl::expected<Frame, values::Refusal> readFrame(const values::DatasetValues& dataset, const Plane& plane,
                                               const std::optional<Quantity>& quantity, const std::stop_token& stop)
{
    Frame frame{{plane}};
    chooseSlices(dataset, frame.cells);
    auto read = dataset.read(frame.cells.selection(), stop);
    if (!read)
        return tl::unexpected(std::move(read.error()));
    frame.values = std::move(*read);
    frame.cells.numbers.resize(frame.values.count());
    frame.cells.marks.resize(frame.values.count(), Mark::Number);
    if (quantity)
        convertToNumbers(frame, *quantity);
    markCells(frame);
    frame.cells.measure();
    return frame;
}

} // namespace h5loupe::picture
