#include "gui/cache/settings_form.h"

#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "gui/widgets/theme.h"
#include "model/cache/value_text.h"
#include "model/session/display.h"

#include <QCheckBox>
#include <QComboBox>
#include <QEvent>
#include <QGridLayout>
#include <QLineEdit>

namespace h5loupe::gui
{

using items::CacheFormModel;

CacheSettingsForm::CacheSettingsForm(CacheFormModel* model, QWidget* parent) : QWidget(parent), m_model(model)
{
    using cache::Group;
    using Column = std::array<std::pair<Group, QString>, 4>;
    const Column left{{{Group::General, tr("Metadata cache")},
                       {Group::ChunkCache, tr("Chunk cache")},
                       {Group::Tracing, tr("Tracing")},
                       {Group::Parallel, tr("Parallel")}}};
    const Column right{{{Group::Growth, tr("Growth of the metadata cache")},
                        {Group::FlashGrowth, tr("Flash growth")},
                        {Group::Shrinking, tr("Shrinking")},
                        {Group::PageBuffer, tr("Page buffer")}}};

    QHBoxLayout* columns = tightRow(this);
    columns->setSpacing(16);
    for (const Column& groups : {left, right}) {
        auto* column = new QVBoxLayout;
        column->setSpacing(5);
        columns->addLayout(column, 1);
        for (const auto& [group, title] : groups)
            column->addWidget(makeGroup(group, title));
        column->addStretch();
    }
    connect(model, &CacheFormModel::dataChanged, this, &CacheSettingsForm::showAllRows);
    showAllRows();
}

QWidget* CacheSettingsForm::makeGroup(cache::Group group, const QString& title)
{
    auto* box = new QWidget(this);
    box->setAccessibleName(title);
    auto* grid = new QGridLayout(box);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(1);

    auto* heading = new QHBoxLayout;
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Sunken);
    heading->addWidget(headingLabel(title));
    heading->addWidget(rule, 1);
    grid->addLayout(heading, 0, 0, 1, 3);

    // Fixed widths line the groups up, and keep the form still while marks come and go.
    const auto widthOf = [this](const char* text) { return fontMetrics().horizontalAdvance(text); };
    grid->setColumnMinimumWidth(0, widthOf("metadata_write_strategy •") * 8 / 7);
    grid->setColumnMinimumWidth(2, widthOf("✕ 1023 KiB to 128 MiB "));
    grid->setColumnStretch(2, 1);
    for (const cache::Field& field : cache::fields()) {
        if (field.group != group)
            continue;
        Row& row = m_rows[cache::positionOf(field)];
        row = {new QLabel, makeEditor(field), plainLabel()};
        row.name->setBuddy(row.editor);
        row.editor->setFixedWidth(widthOf("age_out_with_threshold") + 36);
        row.editor->setObjectName(session::toQt(field.name));
        row.editor->setAccessibleName(row.editor->objectName());
        row.editor->installEventFilter(this);
        row.remark->setObjectName(row.editor->objectName() + "_remark");
        row.remark->setWordWrap(false);
        row.remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        const int line = grid->rowCount();
        grid->addWidget(row.name, line, 0);
        grid->addWidget(row.editor, line, 1);
        grid->addWidget(row.remark, line, 2);
    }
    return box;
}

QWidget* CacheSettingsForm::makeEditor(const cache::Field& field)
{
    const int row = static_cast<int>(cache::positionOf(field));
    const auto store = [this, row](const QVariant& value) {
        m_model->setData(m_model->index(row, CacheFormModel::ValueColumn), value);
    };
    if (field.kind() == cache::Kind::Flag) {
        auto* flag = new QCheckBox;
        connect(flag, &QCheckBox::toggled, this, store);
        return flag;
    }
    if (field.kind() == cache::Kind::Mode) {
        auto* modes = new QComboBox;
        for (const cache::Choice& choice : field.choices)
            modes->addItem(session::toQt(choice.name));
        connect(modes, &QComboBox::currentTextChanged, this, store);
        return modes;
    }
    auto* text = new QLineEdit;
    if (field.isOptional())
        text->setPlaceholderText(tr("the program's own"));
    connect(text, &QLineEdit::textChanged, this, store);
    connect(text, &QLineEdit::editingFinished, this, [this, row] { m_model->tidy(row); });
    return text;
}

QVariant CacheSettingsForm::valueOf(int row, int role, int column) const
{
    return m_model->index(row, column).data(role);
}

void CacheSettingsForm::showRow(int row)
{
    const auto& [name, editor, remark] = m_rows[row];
    const QString text = valueOf(row, Qt::EditRole).toString();
    {
        const QSignalBlocker quiet(editor);
        if (auto* flag = qobject_cast<QCheckBox*>(editor)) {
            flag->setChecked(cache::parseValue(cache::fields().at(row), text.toStdString()) == cache::Value(true));
            flag->setText(text);
        } else if (auto* modes = qobject_cast<QComboBox*>(editor)) {
            modes->setCurrentIndex(modes->findText(text));
        } else if (auto* line = qobject_cast<QLineEdit*>(editor); line->text() != text) {
            line->setText(text);
        }
    }

    const bool isChanged = valueOf(row, CacheFormModel::ChangedRole).toBool();
    QFont nameFont = font();
    nameFont.setBold(isChanged);
    name->setFont(nameFont);
    name->setText(editor->objectName() + (isChanged ? " •" : ""));

    const QString error = valueOf(row, CacheFormModel::ErrorRole).toString();
    const QString note = valueOf(row, CacheFormModel::NoteRole).toString();
    const QString range = valueOf(row, Qt::DisplayRole, CacheFormModel::RangeColumn).toString();
    const QString readBack = valueOf(row, Qt::DisplayRole, CacheFormModel::ReadBackColumn).toString();
    const auto [remarkText, colour] = [&]() -> std::pair<QString, QColor> {
        if (!error.isEmpty())
            return {"✕ " + range, toneColor(Tone::Error, palette())};
        if (!readBack.isEmpty())
            return {readBack == text ? tr("✓ as set") : tr("reads back %1").arg(readBack),
                    toneColor(readBack == text ? Tone::Good : Tone::Info, palette())};
        if (!note.isEmpty())
            return {tr("! no effect"), toneColor(Tone::Warning, palette())};
        return {range, mutedColor(palette())};
    }();
    QPalette colours;
    colours.setColor(QPalette::Active, QPalette::WindowText, colour);
    colours.setColor(QPalette::Inactive, QPalette::WindowText, colour);
    remark->setPalette(colours);
    remark->setText(remarkText);

    const QString help = (valueOf(row, Qt::ToolTipRole).toString() + ' ' + error + ' ' + note).simplified();
    editor->setAccessibleDescription(help + ' ' + remarkText);
    for (QWidget* part : std::array<QWidget*, 3>{name, editor, remark}) {
        part->setEnabled(m_model->index(row, CacheFormModel::ValueColumn).flags().testFlag(Qt::ItemIsEnabled));
        part->setToolTip(plainToolTip(help));
    }
}

void CacheSettingsForm::showAllRows()
{
    for (int row = 0; row < m_model->rowCount(); ++row)
        showRow(row);
}

bool CacheSettingsForm::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusIn) {
        const auto row = static_cast<int>(std::ranges::find(m_rows, watched, &Row::editor) - m_rows.begin());
        emit fieldEntered(watched->objectName() + ": " + valueOf(row, Qt::ToolTipRole).toString());
    }
    return false;
}

void CacheSettingsForm::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showAllRows();
    QWidget::changeEvent(event);
}

} // namespace h5loupe::gui
