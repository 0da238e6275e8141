#include "gui/widgets/dialogs.h"

#include "model/session/display.h"
#include "model/system/atomic_file.h"

#include <QFileDialog>
#include <QMessageBox>

namespace h5loupe::gui
{

void showError(QWidget* parent, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool saveAs(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
            std::string_view content)
{
    const QString path = QFileDialog::getSaveFileName(parent, title, suggestedName, filter);
    if (path.isEmpty())
        return false;
    const auto saved = system::saveAtomically(session::toPath(path), content);
    if (!saved)
        showError(parent, title, session::nameText(saved.error().message));
    return saved.has_value();
}

} // namespace h5loupe::gui
