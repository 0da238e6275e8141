#pragma once

#include "model/items/cache_form_model.h"

#include <QWidget>

class QLabel;

namespace h5loupe::gui
{

/// An editor for each row of the form model, in groups. Each editor bears its field's name as its object name.
class CacheSettingsForm : public QWidget
{
    Q_OBJECT

public:
    explicit CacheSettingsForm(items::CacheFormModel* model, QWidget* parent = nullptr);

signals:
    /// The explanation of the field that now has the keyboard.
    void fieldEntered(const QString& help);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    struct Row {
        QLabel* name = nullptr;
        QWidget* editor = nullptr;
        /// The allowed range, or after Apply what reads back.
        QLabel* remark = nullptr;
    };

    QWidget* makeGroup(cache::Group group, const QString& title);
    QWidget* makeEditor(const cache::Field& field);
    QVariant valueOf(int row, int role, int column = items::CacheFormModel::ValueColumn) const;
    void showRow(int row);
    void showAllRows();

    items::CacheFormModel* m_model;
    std::array<Row, cache::fieldCount> m_rows;
};

} // namespace h5loupe::gui
