#include "gui/charts/bar_chart.h"

#include <QBarCategoryAxis>
#include <QBarSeries>
#include <QBarSet>
#include <QCategoryAxis>
#include <QChart>
#include <QHorizontalBarSeries>
#include <QKeyEvent>
#include <QPainter>

#include <algorithm>

namespace h5loupe::gui
{
namespace
{

/// The share of a category's room that its bars take.
constexpr double barGroupWidth = 0.84;

/// The axis drops a label that it already has.
QStringList distinctLabels(const QStringList& categories)
{
    QStringList labels;
    for (const QString& category : categories) {
        QString label = category.toHtmlEscaped();
        while (label.isEmpty() || labels.contains(label))
            label += QChar(0x200b);
        labels += label;
    }
    return labels;
}

} // namespace

BarChart::BarChart(QWidget* parent, Qt::Orientation orientation) : Chart(parent), m_orientation(orientation)
{
    setValueAxis({.isWhole = true});
}

void BarChart::setBars(Bars bars)
{
    for (BarSeries& series : bars.series)
        series.values.resize(static_cast<std::size_t>(bars.categories.size()));
    if (bars == m_bars)
        return;
    if (bars.categories != m_bars.categories || bars.series.size() != m_bars.series.size())
        m_selected.reset();
    m_bars = std::move(bars);
    refresh();
}

void BarChart::setCategoryAxis(const QString& title, int labelAngle)
{
    m_categoryTitle = title;
    m_labelAngle = labelAngle;
    refresh();
}

QRectF BarChart::barRect(int category, int series) const
{
    const QRectF plot = chart().plotArea();
    const double seriesCount = static_cast<double>(m_bars.series.size());
    const double length = (m_scale.position(valueOf({category, series})) - m_scale.start()) //
                          / (m_scale.end() - m_scale.start());
    const double thickness = barGroupWidth / seriesCount / m_bars.categories.size();
    const double start = (category + (1 - barGroupWidth) / 2) / m_bars.categories.size() + series * thickness;
    if (m_orientation == Qt::Horizontal)
        return {plot.left(), plot.top() + start * plot.height(), length * plot.width(), thickness * plot.height()};
    return {plot.left() + start * plot.width(), plot.bottom() - length * plot.height(), thickness * plot.width(),
            length * plot.height()};
}

void BarChart::clearSelection()
{
    select({});
}

bool BarChart::isEmpty() const
{
    return visibleBars().empty();
}

QString BarChart::toText() const
{
    QString text = m_categoryTitle;
    for (const BarSeries& series : m_bars.series)
        text += '\t' + series.name;
    for (int category = 0; category < m_bars.categories.size(); ++category) {
        text += '\n' + m_bars.categories[category];
        for (const BarSeries& series : m_bars.series)
            text += '\t' + QString::number(series.values[category], 'g', 15);
    }
    return text + '\n';
}

void BarChart::populate()
{
    std::vector<double> values;
    for (const BarSeries& series : m_bars.series)
        values.insert(values.end(), series.values.begin(), series.values.end());
    m_scale = scaleFor(valueAxis(), values, m_orientation);

    const bool isUpright = m_orientation == Qt::Vertical;
    QAbstractBarSeries* drawn = isUpright ? static_cast<QAbstractBarSeries*>(new QBarSeries) : new QHorizontalBarSeries;
    drawn->setBarWidth(barGroupWidth);
    bool hasNames = false;
    // Qt Charts lays bars down from the bottom up, and cannot reverse a category axis.
    for (const BarSeries& series : m_bars.series) {
        auto* set = new QBarSet(series.name.toHtmlEscaped());
        for (const double value : series.values)
            set->insert(isUpright ? set->count() : 0, m_scale.position(value));
        set->setColor(seriesColour(drawn->count()));
        set->setBorderColor(Qt::transparent);
        drawn->insert(isUpright ? drawn->count() : 0, set);
        hasNames |= !series.name.isEmpty();
    }
    chart().addSeries(drawn);
    chart().legend()->setVisible(hasNames);
    chart().legend()->setReverseMarkers(!isUpright);

    auto* categories = new QBarCategoryAxis;
    QStringList labels = distinctLabels(m_bars.categories);
    if (!isUpright)
        std::ranges::reverse(labels);
    categories->append(labels);
    categories->setTitleText(m_categoryTitle.toHtmlEscaped());
    categories->setLabelsAngle(m_labelAngle);
    categories->setGridLineVisible(false);
    categories->setTruncateLabels(false);
    categories->setVisible(!m_bars.categories.isEmpty());
    chart().addAxis(categories, isUpright ? Qt::AlignBottom : Qt::AlignLeft);
    drawn->attachAxis(categories);
    QCategoryAxis* numbers = addNumberAxis(valueAxis(), m_scale, isUpright ? Qt::AlignLeft : Qt::AlignBottom);
    drawn->attachAxis(numbers);
    numbers->setRange(m_scale.start(), m_scale.end());
}

void BarChart::paintOverlay(QPainter& painter) const
{
    painter.setFont(chart().legend()->font());
    std::vector<Bar> bars = visibleBars();
    // A label is left out where it would touch a larger bar or that bar's label, and so might be misread.
    std::ranges::stable_sort(bars, std::greater(), [this](Bar bar) { return valueOf(bar); });
    std::vector<QRectF> taken;
    for (const Bar bar : bars) {
        const QRectF shape = barRect(bar.category, bar.series);
        const QString label = valueAxis().label(valueOf(bar));
        QRectF place({}, QFontMetricsF(painter.font()).size(0, label));
        place.moveCenter(m_orientation == Qt::Vertical
                             ? QPointF(shape.center().x(), shape.top() - place.height() / 2 - 1)
                             : QPointF(shape.right() + place.width() / 2 + 4, shape.center().y()));
        place.moveRight(std::min(place.right(), width() - 1.0));
        if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
            painter.drawText(place, int{Qt::AlignCenter} | int{Qt::TextDontClip}, label);
            taken.push_back(place.adjusted(-4, 0, 4, 0));
        }
        taken.push_back(shape);
    }
    if (m_selected) {
        painter.setPen(QPen(palette().text(), 1.5));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(barRect(m_selected->category, m_selected->series).adjusted(-1, -1, 1, 1));
    }
}

QString BarChart::toolTipAt(QPointF position) const
{
    const auto bar = barAt(position);
    if (!bar)
        return {};
    QString text = m_bars.details.value(bar->category, m_bars.categories[bar->category]);
    for (const BarSeries& series : m_bars.series) {
        const QString value = valueAxis().label(series.values[bar->category]);
        text += '\n' + (series.name.isEmpty() ? value : tr("%1: %2").arg(series.name, value));
    }
    return text;
}

void BarChart::mousePressEvent(QMouseEvent* event)
{
    const auto bar = barAt(event->position());
    if (event->button() != Qt::LeftButton || !bar)
        return;
    select(bar);
    emit barClicked(bar->category, bar->series);
}

void BarChart::keyPressEvent(QKeyEvent* event)
{
    const std::vector<Bar> bars = visibleBars();
    const int key = event->key();
    if (!bars.empty() && (key == Qt::Key_Right || key == Qt::Key_Down)) {
        const auto next = m_selected ? std::ranges::upper_bound(bars, *m_selected) : bars.begin();
        select(next == bars.end() ? bars.front() : *next);
    } else if (!bars.empty() && (key == Qt::Key_Left || key == Qt::Key_Up)) {
        const auto after = m_selected ? std::ranges::lower_bound(bars, *m_selected) : bars.end();
        select(after == bars.begin() ? bars.back() : *std::prev(after));
    } else if (m_selected && (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space)) {
        emit barClicked(m_selected->category, m_selected->series);
    } else {
        Chart::keyPressEvent(event);
    }
}

double BarChart::valueOf(Bar bar) const
{
    return m_bars.series[bar.series].values[bar.category];
}

std::vector<BarChart::Bar> BarChart::visibleBars() const
{
    std::vector<Bar> bars;
    for (int category = 0; category < m_bars.categories.size(); ++category) {
        for (int series = 0; series < std::ssize(m_bars.series); ++series) {
            if (valueOf({category, series}) > 0)
                bars.push_back({category, series});
        }
    }
    return bars;
}

std::optional<BarChart::Bar> BarChart::barAt(QPointF position) const
{
    // A whole category's room counts, as a short or thin bar is hard to hit.
    const QRectF plot = chart().plotArea();
    if (!plot.contains(position) || m_bars.categories.isEmpty() || m_bars.series.empty())
        return std::nullopt;
    const bool isUpright = m_orientation == Qt::Vertical;
    const QPointF inside = position - plot.topLeft();
    const double along = isUpright ? inside.x() / plot.width() : inside.y() / plot.height();
    Bar nearest{static_cast<int>(std::min(along * m_bars.categories.size(), m_bars.categories.size() - 1.0))};
    double shortest = HUGE_VAL;
    for (int series = 0; series < std::ssize(m_bars.series); ++series) {
        const QPointF away = barRect(nearest.category, series).center() - position;
        const double distance = std::abs(isUpright ? away.x() : away.y());
        if (valueOf({nearest.category, series}) > 0 && distance < shortest) {
            shortest = distance;
            nearest.series = series;
        }
    }
    return nearest;
}

void BarChart::select(std::optional<Bar> bar)
{
    m_selected = bar;
    chart().update();
}

} // namespace h5loupe::gui
