#include "gui/widgets/chart_image.h"

#include "gui/widgets/dialogs.h"

#include <QAction>
#include <QBuffer>
#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QPainter>
#include <QSvgGenerator>

namespace h5loupe::gui
{
namespace
{

struct ImageWords {
    Q_DECLARE_TR_FUNCTIONS(h5loupe::gui::ChartImage)
};

} // namespace

QImage ChartImage::toImage() const
{
    constexpr double metresPerInch = 0.0254;
    QImage image(m_chart->size() * 2, QImage::Format_RGB32);
    image.setDotsPerMeterX(qRound(m_chart->logicalDpiX() / metresPerInch));
    image.setDotsPerMeterY(qRound(m_chart->logicalDpiY() / metresPerInch));
    image.setDevicePixelRatio(2);
    {
        QPainter painter(&image);
        draw(painter);
    }
    image.setDevicePixelRatio(1);
    return image;
}

QByteArray ChartImage::toSvg() const
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(m_chart->logicalDpiY());
    generator.setSize(m_chart->size());
    generator.setViewBox(m_chart->rect());
    QPainter painter(&generator);
    draw(painter);
    painter.end();
    return buffer.data();
}

bool ChartImage::save(const QString& path) const
{
    const QString title = ImageWords::tr("Export Chart");
    if (path.endsWith(".svg", Qt::CaseInsensitive))
        return saveTo(m_chart, title, path, toSvg().toStdString());
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    if (!toImage().save(&buffer, "PNG")) {
        showError(m_chart, title, ImageWords::tr("The chart could not be turned into a PNG image."));
        return false;
    }
    return saveTo(m_chart, title, path, buffer.data().toStdString());
}

void ChartImage::askAndSave() const
{
    QFileDialog dialog(m_chart, ImageWords::tr("Export Chart"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    const QString drawings = ImageWords::tr("SVG drawing (*.svg)");
    dialog.setNameFilters({ImageWords::tr("PNG image (*.png)"), drawings});
    dialog.setDefaultSuffix("png");
    QObject::connect(&dialog, &QFileDialog::filterSelected, m_chart,
                     [&](const QString& filter) { dialog.setDefaultSuffix(filter == drawings ? "svg" : "png"); });
    if (dialog.exec() == QDialog::Accepted)
        save(dialog.selectedFiles().first());
}

void ChartImage::offerInContextMenu() const
{
    m_chart->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_chart->addAction(ImageWords::tr("Copy &Image"), m_chart,
                       [image = *this] { QGuiApplication::clipboard()->setImage(image.toImage()); });
    m_chart->addAction(ImageWords::tr("&Export as PNG or SVG…"), m_chart, [image = *this] { image.askAndSave(); });
}

void ChartImage::draw(QPainter& painter) const
{
    painter.fillRect(m_chart->rect(), m_chart->palette().base());
    if (m_paint)
        m_paint(painter);
    else
        m_chart->render(&painter, {}, {}, QWidget::DrawChildren);
}

} // namespace h5loupe::gui
