#pragma once

// The controls that choose where a picture cuts its dataset.

#include "model/session/picture_reader.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace h5loupe::gui
{

/// The axes that run down and across, and the member of a compound. It shows only what there is a choice of.
class AxisChooser : public QWidget
{
    Q_OBJECT

public:
    explicit AxisChooser(session::PictureReader* reader, QWidget* parent = nullptr);

private:
    void showPlane();
    void choose(std::optional<std::size_t> rowAxis, std::size_t columnAxis);

    session::PictureReader* m_reader;
    QWidget* m_axes;
    QComboBox* m_down;
    QComboBox* m_across;
    QComboBox* m_member;
    /// Whose axes and members are listed.
    session::DatasetPointer m_listed;
};

/// The index on each axis that the plane does not run along. It is hidden where there is none to choose.
class FrameSlider : public QWidget
{
    Q_OBJECT

public:
    explicit FrameSlider(session::PictureReader* reader, QWidget* parent = nullptr);

    void step(int frames);

signals:
    /// An empty text withdraws the complaint.
    void refused(const QString& reason);

private:
    std::size_t axis() const;
    std::uint64_t lastIndex() const { return m_reader->dataset()->shape()[axis()] - 1; }
    void showPlane();
    void showIndex();
    void moveTo(std::uint64_t index);
    void takeTypedIndex();

    session::PictureReader* m_reader;
    QLabel* m_name;
    QComboBox* m_axis;
    QSlider* m_slider;
    QLineEdit* m_index;
    QLabel* m_count;
    std::vector<std::size_t> m_axes;
};

} // namespace h5loupe::gui
