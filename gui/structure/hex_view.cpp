#include "gui/structure/hex_view.h"

#include "gui/widgets/clipboard.h"
#include "gui/widgets/theme.h"
#include "model/session/display.h"
#include "model/session/preferences.h"

#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace h5loupe::gui
{
namespace
{

using format::Address;
using format::ByteRange;

constexpr std::uint64_t hexReadAhead = 16 << 10;
constexpr std::uint64_t copiedByteLimit = 1 << 20;

QString offsetDigits(std::uint64_t address)
{
    return QString::number(address,
                           session::Preferences::instance().addressBase() == session::AddressBase::Hex ? 16 : 10);
}

} // namespace

HexView::HexView(QWidget* parent) : QAbstractScrollArea(parent)
{
    setAccessibleName(tr("Bytes"));
    setFont(fixedFont());
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    connect(&session::Preferences::instance(), &session::Preferences::addressBaseChanged, this, &HexView::arrange);
}

void HexView::setFile(const session::FilePointer& file)
{
    if (std::exchange(m_file, file) == file)
        return;
    m_requested = {};
    arrange();
}

void HexView::mark(ByteRange structure, ByteRange field)
{
    m_structure = structure;
    m_highlighted = field;
    const ByteRange target = field.size > 0 ? field : structure;
    // A cursor already inside is where the user clicked, and the view must not jump from under it.
    if (!target.contains(m_cursor) && m_file != nullptr && target.start < m_file->end()) {
        m_anchor = m_cursor = target.start;
        reveal(target);
    } else if (target.contains(m_cursor)) {
        reveal({m_cursor, 1});
    } else {
        reveal({{lastTopLine() * m_bytesPerLine}, visibleLines() * m_bytesPerLine});
    }
    viewport()->update();
}

QRect HexView::rectOf(Address address) const
{
    const std::uint64_t linesDown = address.value / m_bytesPerLine - m_topLine;
    const auto line = static_cast<double>(linesDown);
    return QRectF((hexColumn(address.value % m_bytesPerLine) - 0.5) * characterWidth(), line * lineHeight(),
                  3 * characterWidth(), lineHeight())
        .toAlignedRect();
}

void HexView::paintEvent(QPaintEvent*)
{
    if (m_file == nullptr)
        return;
    QPainter painter(viewport());
    for (std::uint64_t line = m_topLine;
         line <= m_topLine + visibleLines() && line * m_bytesPerLine < m_file->end().value; ++line)
        paintLine(painter, line);
}

void HexView::resizeEvent(QResizeEvent*)
{
    arrange();
}

void HexView::scrollContentsBy(int, int)
{
    const QScrollBar* bar = verticalScrollBar();
    if (m_isSettingScrollBar)
        return;
    m_revealed.reset();
    scrollToLine(bar->value() == bar->maximum() ? lastTopLine()
                                                : static_cast<std::uint64_t>(bar->value()) * linesPerStep());
}

void HexView::wheelEvent(QWheelEvent* event)
{
    constexpr int turnPerLine = 40;
    m_wheelRest += event->angleDelta().y();
    const auto lines = static_cast<std::uint64_t>(std::abs(m_wheelRest) / turnPerLine);
    scrollToLine(m_wheelRest > 0 ? m_topLine - std::min(lines, m_topLine) : m_topLine + lines);
    m_wheelRest %= turnPerLine;
    m_revealed.reset();
}

void HexView::mousePressEvent(QMouseEvent* event)
{
    if (m_file != nullptr && event->button() == Qt::LeftButton)
        moveCursor(addressAt(event->position()), event->modifiers().testFlag(Qt::ShiftModifier));
    else
        event->ignore();
}

void HexView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_file != nullptr && event->buttons().testFlag(Qt::LeftButton) && addressAt(event->position()) != m_cursor)
        moveCursor(addressAt(event->position()), true);
}

void HexView::keyPressEvent(QKeyEvent* event)
{
    const auto line = static_cast<qint64>(m_bytesPerLine);
    const auto page = static_cast<qint64>(visibleLines()) * line;
    const QHash<int, qint64> steps{{Qt::Key_Left, -1},   {Qt::Key_Right, 1},      {Qt::Key_Up, -line},
                                   {Qt::Key_Down, line}, {Qt::Key_PageUp, -page}, {Qt::Key_PageDown, page}};
    const bool extendsSelection = event->modifiers().testFlag(Qt::ShiftModifier);
    if (m_file == nullptr)
        event->ignore();
    else if (event == QKeySequence::Copy)
        copyBytes();
    else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End)
        moveCursor(event->key() == Qt::Key_Home ? Address{0} : m_file->end(), extendsSelection);
    else if (const qint64 step = steps.value(event->key()); step != 0)
        moveCursor({static_cast<std::uint64_t>(std::max<qint64>(static_cast<qint64>(m_cursor.value) + step, 0))},
                   extendsSelection);
    else
        QAbstractScrollArea::keyPressEvent(event);
}

void HexView::contextMenuEvent(QContextMenuEvent* event)
{
    if (m_file == nullptr)
        return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("&Copy Bytes"), this, &HexView::copyBytes);
    menu->addAction(tr("Copy &Address"),
                    [text = session::addressText(m_highlighted.size > 0 ? m_highlighted.start : m_cursor)] {
                        copyToClipboard(text);
                    });
    menu->popup(event->globalPos());
}

std::uint64_t HexView::visibleLines() const
{
    return static_cast<std::uint64_t>(std::max(viewport()->height() / lineHeight(), 1));
}

std::uint64_t HexView::lastTopLine() const
{
    const std::uint64_t lines = m_file != nullptr ? format::divideUp(m_file->end().value, m_bytesPerLine) : 0;
    return lines - std::min(lines, visibleLines());
}

double HexView::characterWidth() const
{
    return QFontMetricsF(font()).horizontalAdvance('0');
}

double HexView::hexColumn(std::uint64_t byte) const
{
    const std::uint64_t groupsBefore = byte / 8;
    return m_addressDigits + 2.0 + 3.0 * static_cast<double>(byte) + 0.5 * static_cast<double>(groupsBefore);
}

Address HexView::addressAt(QPointF position) const
{
    const double column = position.x() / characterWidth();
    const bool isInText = column >= textColumn(0) - 0.5;
    std::uint64_t byte = 0;
    while (byte + 1 < m_bytesPerLine && column >= (isInText ? textColumn(byte + 1) : hexColumn(byte + 1) - 0.5))
        ++byte;
    const std::uint64_t line = position.y() < 0 ? m_topLine - std::min<std::uint64_t>(m_topLine, 1)
                                                : m_topLine + static_cast<std::uint64_t>(position.y() / lineHeight());
    return {line * m_bytesPerLine + byte};
}

void HexView::arrange()
{
    if (m_file == nullptr)
        return;
    const Address top = firstVisible();

    m_addressDigits = std::max(static_cast<int>(offsetDigits(m_file->end().value).size()), 4);
    m_bytesPerLine = 32;
    while (m_bytesPerLine > 4 && (textColumn(m_bytesPerLine) + 0.5) * characterWidth() > viewport()->width())
        m_bytesPerLine /= 2;
    scrollToLine(top.value / m_bytesPerLine);
    if (m_revealed)
        reveal(*m_revealed);
}

void HexView::scrollToLine(std::uint64_t line)
{
    m_topLine = std::min(line, lastTopLine());
    const QScopedValueRollback setting(m_isSettingScrollBar, true);
    verticalScrollBar()->setRange(0, static_cast<int>(lastTopLine() / linesPerStep()));
    verticalScrollBar()->setPageStep(static_cast<int>(visibleLines()));
    verticalScrollBar()->setValue(static_cast<int>(m_topLine / linesPerStep()));
    readVisible();
    viewport()->update();
}

void HexView::reveal(ByteRange bytes)
{
    m_revealed = bytes;
    const std::uint64_t first = bytes.start.value / m_bytesPerLine;
    const std::uint64_t lines = std::min(format::divideUp(bytes.end().value, m_bytesPerLine) - first, visibleLines());
    if (first >= m_topLine && first + lines <= m_topLine + visibleLines())
        return;
    if (first + 1 == m_topLine)
        scrollToLine(first);
    else if (first + lines == m_topLine + visibleLines() + 1)
        scrollToLine(m_topLine + 1);
    else
        scrollToLine(first - std::min({first, visibleLines() - lines, std::uint64_t{2}}));
}

void HexView::readVisible()
{
    const ByteRange visible{firstVisible(), (visibleLines() + 1) * m_bytesPerLine};
    if (m_file == nullptr || (m_requested.contains(visible.start) && visible.end() <= m_requested.end()))
        return;
    m_requested = {{visible.start.value - std::min(visible.start.value, hexReadAhead)},
                   visible.size + 2 * hexReadAhead};
    m_reading.start([file = m_file, range = m_requested](const std::stop_token&) { return file->bytesAt(range); },
                    [this](format::RawBytes raw) {
                        m_raw = std::move(raw);
                        setToolTip(m_raw.failures.empty()
                                       ? QString()
                                       : tr("Bytes shown as ?? are unknown: %1.")
                                             .arg(session::phraseText(m_raw.failures.front().describe())));
                        viewport()->update();
                    });
}

void HexView::moveCursor(Address address, bool extendsSelection)
{
    m_cursor = {std::min(address.value, m_file->end().value - 1)};
    reveal({m_cursor, 1});
    setAccessibleDescription(session::addressText(m_cursor));
    viewport()->update();
    if (extendsSelection) {
        const auto [first, last] = std::minmax(m_anchor, m_cursor);
        m_highlighted = {first, last.value - first.value + 1};
    } else {
        m_anchor = m_cursor;
        emit byteChosen(m_cursor);
    }
}

void HexView::copyBytes()
{
    const ByteRange wanted = m_highlighted.size > 0 ? m_highlighted : m_structure;
    m_copying.start(
        [file = m_file, wanted](const std::stop_token&) {
            const format::RawBytes raw = file->bytesAt({wanted.start, std::min(wanted.size, copiedByteLimit)});
            QByteArray hex =
                QByteArray(reinterpret_cast<const char*>(raw.bytes.data()), std::ssize(raw.bytes)).toHex(' ');
            for (const format::ReadFailure& failure : raw.failures) {
                for (Address byte = failure.range.start; byte < failure.range.end(); byte = byte + 1)
                    std::fill_n(hex.data() + 3 * (byte.value - raw.start.value), 2, '?');
            }
            return QString::fromLatin1(hex) + (wanted.size > copiedByteLimit ? " …" : "");
        },
        copyToClipboard);
}

void HexView::paintLine(QPainter& painter, std::uint64_t line) const
{
    const double width = characterWidth();
    const double top = static_cast<double>(line - m_topLine) * lineHeight();
    const double baseline = top + 1 + fontMetrics().ascent();
    const Address start{line * m_bytesPerLine};
    painter.setPen(mutedColor(palette()));
    painter.drawText(QPointF(width / 2, baseline), offsetDigits(start.value).rightJustified(m_addressDigits, '0'));

    const QColor highlight = palette().color(QPalette::Active, QPalette::Highlight);
    const QColor base = palette().color(QPalette::Base);
    const QColor text = palette().color(QPalette::Text);
    for (std::uint64_t byte = 0; byte < m_bytesPerLine && start + byte < m_file->end(); ++byte) {
        const Address address = start + byte;
        const bool isHighlighted = m_highlighted.contains(address);
        const bool isInStructure = m_structure.contains(address);
        const QRectF hexBox((hexColumn(byte) - 0.5) * width, top, (hexColumn(byte + 1) - hexColumn(byte)) * width,
                            lineHeight());
        const QRectF textBox((textColumn(byte) + 0.5) * width, top, width, lineHeight());
        if (isHighlighted || isInStructure) {
            const QColor fill = isHighlighted ? highlight : blend(highlight, base, 0.14);
            painter.fillRect(hexBox.toAlignedRect(), fill);
            painter.fillRect(textBox.toAlignedRect(), fill);
        }
        if (hasFocus() && address == m_cursor) {
            painter.setPen(text);
            painter.drawRect(rectOf(address).adjusted(1, 0, -2, -1));
        }
        if (!ByteRange{m_raw.start, m_raw.bytes.size()}.contains(address))
            continue;
        const std::uint8_t value = m_raw.bytes[address.value - m_raw.start.value];
        painter.setPen(isHighlighted   ? palette().color(QPalette::Active, QPalette::HighlightedText)
                       : isInStructure ? text
                                       : blend(text, base, 0.55));
        if (m_raw.failureAt(address) != nullptr) {
            painter.drawText(QPointF(hexColumn(byte) * width, baseline), "??");
            continue;
        }
        painter.drawText(QPointF(hexColumn(byte) * width, baseline), QString::number(value, 16).rightJustified(2, '0'));
        painter.drawText(QPointF(textBox.left(), baseline),
                         QString(QLatin1Char(value >= 0x20 && value < 0x7f ? static_cast<char>(value) : '.')));
    }
}

} // namespace h5loupe::gui
