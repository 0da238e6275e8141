#include "gui/picture/plane_controls.h"

#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/session/display.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QSlider>
#include <QStringListModel>

#include <cmath>

namespace h5loupe::gui
{
namespace
{

QComboBox* namedChoice(const QString& name)
{
    auto* choice = new QComboBox;
    choice->setAccessibleName(name);
    choice->setToolTip(name);
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    choice->setMinimumWidth(50);
    choice->setMaximumWidth(180);
    return choice;
}

} // namespace

AxisChooser::AxisChooser(session::PictureReader* reader, QWidget* parent)
    : QWidget(parent),
      m_reader(reader),
      m_axes(new QWidget),
      m_down(namedChoice(tr("Axis that runs down"))),
      m_across(namedChoice(tr("Axis that runs across"))),
      m_member(namedChoice(tr("Member to draw")))
{
    for (QComboBox* choice : {m_down, m_across, m_member})
        choice->setModel(new QStringListModel(choice));
    QHBoxLayout* axes = tightRow(m_axes);
    axes->addWidget(new QLabel(tr("Down")));
    axes->addWidget(m_down);
    axes->addWidget(new QLabel(tr("Across")));
    axes->addWidget(m_across);
    QHBoxLayout* row = tightRow(this);
    row->addWidget(m_axes);
    row->addWidget(m_member);

    // To choose the axis that the other has is to swap them.
    connect(m_down, &QComboBox::activated, this, [this](int entry) {
        const picture::Plane& plane = m_reader->plane();
        const auto axis = entry == 0 ? std::nullopt : std::optional<std::size_t>(entry - 1);
        choose(axis, axis != plane.columnAxis ? plane.columnAxis : plane.rowAxis.value_or(*axis == 0 ? 1 : *axis - 1));
    });
    connect(m_across, &QComboBox::activated, this, [this](int entry) {
        const picture::Plane& plane = m_reader->plane();
        const auto axis = static_cast<std::size_t>(entry);
        choose(plane.rowAxis == axis ? plane.columnAxis : plane.rowAxis, axis);
    });
    connect(m_member, &QComboBox::activated, reader, &session::PictureReader::setQuantity);
    connect(reader, &session::PictureReader::planeChanged, this, &AxisChooser::showPlane);
    showPlane();
}

void AxisChooser::showPlane()
{
    const session::DatasetPointer& dataset = m_reader->dataset();
    const std::size_t rank = dataset != nullptr ? dataset->shape().size() : 0;
    if (std::exchange(m_listed, dataset) != dataset) {
        QStringList axes;
        for (std::size_t axis = 0; axis < rank; ++axis)
            axes << tr("axis %1").arg(axis);
        QStringList members;
        for (const picture::Quantity& quantity : m_reader->quantities())
            members << session::toQt(quantity.name).left(100);
        for (const auto& [choice, entries] : {std::pair(m_down, QStringList(tr("none (a line)")) + axes),
                                              std::pair(m_across, axes), std::pair(m_member, members)}) {
            // A reload must not empty a list that is open.
            if (auto* listed = static_cast<QStringListModel*>(choice->model()); listed->stringList() != entries)
                listed->setStringList(entries);
        }
    }
    const picture::Plane& plane = m_reader->plane();
    m_down->setCurrentIndex(plane.rowAxis ? static_cast<int>(*plane.rowAxis) + 1 : 0);
    m_across->setCurrentIndex(static_cast<int>(plane.columnAxis));
    m_member->setCurrentIndex(static_cast<int>(m_reader->quantity()));
    m_axes->setVisible(rank > 1);
    m_member->setVisible(!m_reader->quantities().empty() && !m_reader->quantities().front().name.empty());
}

void AxisChooser::choose(std::optional<std::size_t> rowAxis, std::size_t columnAxis)
{
    m_reader->setPlane(
        picture::wholePlane({rowAxis, columnAxis, m_reader->plane().origin}, m_reader->dataset()->shape()));
}

FrameSlider::FrameSlider(session::PictureReader* reader, QWidget* parent)
    : QWidget(parent),
      m_reader(reader),
      m_name(new QLabel),
      m_axis(namedChoice(tr("Axis of the frames"))),
      m_slider(new QSlider(Qt::Horizontal)),
      m_index(new QLineEdit),
      m_count(noteLabel())
{
    m_slider->setAccessibleName(tr("Frame"));
    m_index->setAccessibleName(tr("Index of the frame"));
    m_index->setAlignment(Qt::AlignRight);
    m_count->setWordWrap(false);
    QHBoxLayout* row = tightRow(this);
    row->addWidget(m_name);
    row->addWidget(m_axis);
    row->addWidget(m_slider, 1);
    row->addWidget(m_index);
    row->addWidget(m_count);

    connect(m_axis, &QComboBox::activated, this, &FrameSlider::showIndex);
    connect(m_slider, &QSlider::valueChanged, this,
            [this](int value) { moveTo(picture::Span{0, lastIndex()}.at(value, m_slider->maximum())); });
    connect(m_index, &QLineEdit::returnPressed, this, &FrameSlider::takeTypedIndex);
    connect(reader, &session::PictureReader::planeChanged, this, &FrameSlider::showPlane);
    hide();
}

void FrameSlider::step(int frames)
{
    if (m_axes.empty())
        return;
    const std::uint64_t index = m_reader->plane().origin[axis()];
    const std::uint64_t distance = std::abs(frames);
    moveTo(frames < 0 ? index - std::min(index, distance) : index + std::min(lastIndex() - index, distance));
}

std::size_t FrameSlider::axis() const
{
    return m_axes[static_cast<std::size_t>(m_axis->currentIndex())];
}

void FrameSlider::showPlane()
{
    const picture::Plane& plane = m_reader->plane();
    std::vector<std::size_t> axes;
    for (std::size_t axis = 0; axis < plane.origin.size(); ++axis) {
        if (!plane.runsAlong(axis) && m_reader->dataset()->shape()[axis] > 1)
            axes.push_back(axis);
    }
    if (std::exchange(m_axes, axes) != axes) {
        m_axis->clear();
        for (const std::size_t axis : axes)
            m_axis->addItem(tr("axis %1").arg(axis));
    }
    setVisible(!axes.empty());
    m_axis->setVisible(axes.size() > 1);
    if (!axes.empty())
        showIndex();
}

void FrameSlider::showIndex()
{
    constexpr std::uint64_t mostPositions = 1'000'000'000;
    const std::uint64_t index = m_reader->plane().origin[axis()];
    const std::uint64_t positions = std::min(lastIndex(), mostPositions);
    const QSignalBlocker blocker(m_slider);
    m_slider->setMaximum(static_cast<int>(positions));
    m_slider->setPageStep(static_cast<int>(positions / 10 + 1));
    m_slider->setValue(static_cast<int>(std::llround(static_cast<long double>(index) * positions / lastIndex())));
    m_name->setText(m_axes.size() > 1 ? tr("Frame on") : tr("Frame on axis %1").arg(axis()));
    m_index->setFixedWidth(fontMetrics().horizontalAdvance(QString::number(lastIndex())) + 30);
    if (!m_index->isModified() || !m_index->hasFocus())
        m_index->setText(QString::number(index));
    m_count->setText(tr("of 0 to %1").arg(lastIndex()));
}

void FrameSlider::moveTo(std::uint64_t index)
{
    emit refused({});
    picture::Plane plane = m_reader->plane();
    plane.origin[axis()] = index;
    m_reader->setPlane(std::move(plane));
}

void FrameSlider::takeTypedIndex()
{
    bool isNumber = false;
    const std::uint64_t index = m_index->text().toULongLong(&isNumber);
    if (!isNumber || index > lastIndex()) {
        emit refused(tr("“%1” is not an index from 0 to %2.").arg(m_index->text(), QString::number(lastIndex())));
        return;
    }
    m_index->setModified(false);
    moveTo(index);
}

} // namespace h5loupe::gui
