#pragma once

#include "model/session/document.h"

#include <QAbstractScrollArea>

namespace h5loupe::gui
{

/// The bytes of a whole file of any size, read in the background as they come into sight.
class HexView : public QAbstractScrollArea
{
    Q_OBJECT

public:
    explicit HexView(QWidget* parent = nullptr);

    void setFile(const session::FilePointer& file);

    /// Tints the structure, highlights the field within it, and scrolls there if they are out of sight.
    void mark(format::ByteRange structure, format::ByteRange field);

    /// The field, or the bytes that the user dragged over.
    format::ByteRange highlighted() const { return m_highlighted; }
    format::Address firstVisible() const { return {m_topLine * bytesPerLine()}; }
    /// Where a byte in sight is drawn, in the viewport.
    QRect rectOf(format::Address address) const;

    QSize minimumSizeHint() const override { return {200, 60}; }

signals:
    void byteChosen(h5loupe::format::Address address);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int across, int down) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    std::uint64_t bytesPerLine() const { return m_bytesPerLine; }
    std::uint64_t visibleLines() const;
    std::uint64_t lastTopLine() const;
    /// A scroll bar counts in 31 bits, so in a huge file each of its steps is many lines.
    std::uint64_t linesPerStep() const { return lastTopLine() / 1'000'000'000 + 1; }
    int lineHeight() const { return fontMetrics().height() + 2; }
    double characterWidth() const;
    /// In characters from the left edge.
    double hexColumn(std::uint64_t byte) const;
    double textColumn(std::uint64_t byte) const { return hexColumn(m_bytesPerLine) + static_cast<double>(byte); }
    format::Address addressAt(QPointF position) const;

    void arrange();
    void scrollToLine(std::uint64_t line);
    void reveal(format::ByteRange bytes);
    void readVisible();
    void moveCursor(format::Address address, bool extendsSelection);
    void copyBytes();
    void paintLine(QPainter& painter, std::uint64_t line) const;

    session::FilePointer m_file;
    format::ByteRange m_structure;
    format::ByteRange m_highlighted;
    format::Address m_cursor{0};
    format::Address m_anchor{0};
    /// Stays in sight through resizing, until the user scrolls.
    std::optional<format::ByteRange> m_revealed;

    std::uint64_t m_bytesPerLine = 16;
    int m_addressDigits = 8;
    std::uint64_t m_topLine = 0;
    bool m_isSettingScrollBar = false;
    int m_wheelRest = 0;

    format::ByteRange m_requested;
    format::RawBytes m_raw;
    session::Job m_reading;
    session::Job m_copying;
};

} // namespace h5loupe::gui
