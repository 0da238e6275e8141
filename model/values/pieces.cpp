#include "model/values/pieces.h"

namespace h5loupe::values
{

Pieces::Pieces(const Selection& selection, const Dimensions& chunkShape, std::uint64_t usualElements,
               std::uint64_t mostElements)
    : m_selection(selection), m_isDone(selection.elements() == 0)
{
    const std::vector<Slice>& axes = selection.axes;
    const std::uint64_t most = std::min(std::max(4 * usualElements, chunkShape.product()), mostElements);
    for (; m_axis < axes.size() && !m_isDone; ++m_axis) {
        m_positions.push_back(0);
        std::uint64_t inRow = 1;
        for (const Slice& inner : std::span(axes).subspan(m_axis + 1))
            inRow = format::cappedProduct(inRow, inner.count);
        m_chunkSize = chunkShape.empty() ? 1 : chunkShape[m_axis];
        const std::uint64_t rowsInChunk =
            std::min(format::divideUp(m_chunkSize, axes[m_axis].step), axes[m_axis].count);
        m_rows = std::max({usualElements / inRow, std::min(rowsInChunk, most / inRow), std::uint64_t{1}});
        if (inRow <= usualElements || m_rows > 1 || m_axis + 1 == axes.size())
            break;
    }
}

std::optional<Selection> Pieces::next()
{
    if (m_isDone)
        return std::nullopt;
    Selection piece = m_selection;
    m_isDone = true;
    if (piece.axes.empty())
        return piece;

    const Slice& slice = m_selection.axes[m_axis];
    const std::uint64_t first = m_positions[m_axis];
    std::uint64_t rows = std::min(m_rows, slice.count - first);
    if (first + rows < slice.count) {
        // The rows that share a chunk with the next piece are left to it.
        const std::uint64_t inChunk = slice.at(first + rows) % m_chunkSize;
        const std::uint64_t shared = (slice.isReversed ? m_chunkSize - 1 - inChunk : inChunk) / slice.step;
        rows -= shared < rows ? shared : 0;
    }
    for (std::size_t axis = m_axis + 1; axis-- > 0;) {
        const std::uint64_t length = axis == m_axis ? rows : 1;
        piece.axes[axis] = m_selection.axes[axis].part(m_positions[axis], length);
        if (m_isDone) {
            m_positions[axis] = (m_positions[axis] + length) % m_selection.axes[axis].count;
            m_isDone = m_positions[axis] == 0;
        }
    }
    return piece;
}

} // namespace h5loupe::values
