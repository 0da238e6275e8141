#include "gui/help/manual_browser.h"

#include "gui/widgets/theme.h"

#include <QEvent>
#include <QFile>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace h5loupe::gui
{

namespace
{

/// As links to a heading spell it.
QString anchorOf(const QString& heading)
{
    return heading.toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-');
}

/// Calls `visit` with a cursor that selects each stretch of one format. It may change the format.
template <typename Visit>
void forEachFragment(QTextDocument* page, const Visit& visit)
{
    std::vector<std::pair<int, int>> stretches;
    for (QTextBlock block = page->begin(); block.isValid(); block = block.next()) {
        for (auto part = block.begin(); !part.atEnd(); ++part)
            stretches.emplace_back(part.fragment().position(), part.fragment().length());
    }
    QTextCursor cursor(page);
    cursor.beginEditBlock();
    for (const auto& [start, length] : stretches) {
        cursor.setPosition(start);
        cursor.setPosition(start + length, QTextCursor::KeepAnchor);
        visit(cursor);
    }
    cursor.endEditBlock();
}

} // namespace

ManualBrowser::ManualBrowser(QWidget* parent) : QTextBrowser(parent)
{
    setAccessibleName(tr("Page of the manual"));
    setOpenExternalLinks(true);
    document()->setDocumentMargin(18);
    QFont reading = font();
    reading.setPointSizeF(reading.pointSizeF() * 1.1);
    setFont(reading);
}

QString ManualBrowser::textOf(const QString& page)
{
    QFile file(":/manual/" + page);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

void ManualBrowser::doSetSource(const QUrl& name, QTextDocument::ResourceType type)
{
    QTextBrowser::doSetSource(name, type);
    dressPage();
    fitImages();
    if (name.hasFragment())
        scrollToAnchor(name.fragment());
}

void ManualBrowser::resizeEvent(QResizeEvent* event)
{
    QTextBrowser::resizeEvent(event);
    fitImages();
}

void ManualBrowser::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        dressPage();
}

/// Qt reads Markdown, but gives it no anchors and no room to breathe.
void ManualBrowser::dressPage()
{
    const QColor line = blend(palette().color(QPalette::Text), palette().color(QPalette::Base), 0.22);
    const QColor shade = blend(palette().color(QPalette::Text), palette().color(QPalette::Base), 0.07);
    forEachFragment(document(), [&](QTextCursor& cursor) {
        QTextBlockFormat block = cursor.blockFormat();
        QTextCharFormat letters;
        if (block.headingLevel() > 0) {
            letters.setAnchor(true);
            letters.setAnchorNames({anchorOf(cursor.block().text())});
            block.setTopMargin(block.headingLevel() > 1 ? 20 : 0);
            block.setBottomMargin(8);
        } else if (block.hasProperty(QTextFormat::BlockCodeFence)) {
            block.setBackground(shade);
            block.setNonBreakableLines(false);
        } else if (!cursor.charFormat().anchorHref().isEmpty()) {
            letters.setForeground(palette().link());
        }
        if (cursor.charFormat().fontFixedPitch() || block.hasProperty(QTextFormat::BlockCodeFence))
            letters.setFontFamilies(fixedFont().families());
        cursor.mergeCharFormat(letters);
        cursor.setBlockFormat(block);
    });
    for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat grid = table->format();
            grid.setBorderCollapse(true);
            grid.setBorder(1);
            grid.setBorderBrush(line);
            grid.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            grid.setCellPadding(5);
            grid.setCellSpacing(0);
            grid.setTopMargin(8);
            grid.setBottomMargin(8);
            table->setFormat(grid);
        }
    }
}

void ManualBrowser::fitImages()
{
    // The scroll bar may come and go with the images' height, so it is always allowed for.
    const double room = width() - 2 * document()->documentMargin() - verticalScrollBar()->sizeHint().width() - 8;
    forEachFragment(document(), [&](QTextCursor& cursor) {
        QTextImageFormat place = cursor.charFormat().toImageFormat();
        const QImage image = place.isValid() ? QImage(":/manual/" + place.name()) : QImage();
        if (image.isNull())
            return;
        place.setWidth(std::clamp<double>(room, 1, image.width()));
        place.setHeight(place.width() * image.height() / image.width());
        // The document itself would drop pixels, which spoils the text in a screenshot.
        document()->addResource(
            QTextDocument::ImageResource, place.name(),
            image.scaledToWidth(qRound(place.width() * devicePixelRatio()), Qt::SmoothTransformation));
        cursor.setCharFormat(place);
    });
}

} // namespace h5loupe::gui
