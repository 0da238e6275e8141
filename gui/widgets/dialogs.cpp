#include "gui/widgets/dialogs.h"

#include "model/output/output_file.h"
#include "model/session/display.h"

#include <QDateTime>
#include <QFileDialog>
#include <QLocale>
#include <QMessageBox>
#include <QPushButton>

namespace h5loupe::gui
{
namespace
{

constexpr auto inputProperty = "inputPath";

std::vector<std::filesystem::path> inputsAround(QWidget* widget)
{
    while (widget->parentWidget() != nullptr)
        widget = widget->parentWidget();
    std::vector<std::filesystem::path> inputs;
    QWidgetList parts = widget->findChildren<QWidget*>();
    parts << widget;
    for (const QWidget* part : parts) {
        if (const QString path = part->property(inputProperty).toString(); !path.isEmpty())
            inputs.push_back(session::toPath(path));
    }
    return inputs;
}

bool confirmReplacing(QWidget* parent, const QString& title, const QFileInfo& file)
{
    const QString text = QObject::tr("%1 already exists. It holds %2, and was last changed on %3.")
                             .arg(session::nameText(file.fileName().toStdString()), session::bytesText(file.size()),
                                  QLocale().toString(file.lastModified(), QLocale::ShortFormat));
    QMessageBox box(QMessageBox::Warning, title, text, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    box.setInformativeText(QObject::tr("Replace it? What it holds now will be lost."));
    const QPushButton* replace = box.addButton(QObject::tr("&Replace"), QMessageBox::DestructiveRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == replace;
}

} // namespace

void openOnce(QDialog* dialog)
{
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void showError(QWidget* parent, const QString& title, const QString& text)
{
    auto* box = new QMessageBox(QMessageBox::Warning, title, text, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setTextInteractionFlags(Qt::TextSelectableByMouse);
    openOnce(box);
}

QString hdf5FileFilter()
{
    return QObject::tr("HDF5 files (*.h5 *.hdf5 *.hdf *.he5 *.h5ad *.nc *.nc4 *.nxs *.nx5 *.nwb *.mat *.jld2 *.cool "
                       "*.mcool *.sofa);;All files (*)");
}

void markAsInput(QWidget* reader, const QString& path)
{
    reader->setProperty(inputProperty, path);
}

bool saveTo(QWidget* parent, const QString& title, const QString& path, std::string_view content)
{
    output::OutputFile file(session::toPath(path), inputsAround(parent));
    if (const auto occupant = file.inspect(); occupant && *occupant != output::Occupant::Nothing) {
        if (!confirmReplacing(parent, title, QFileInfo(path)))
            return false;
        file.allowReplacing();
    }
    const Result<void> saved = file.save(content);
    if (!saved)
        showError(parent, title, session::nameText(saved.error().message));
    return saved.has_value();
}

bool maySaveTo(QWidget* parent, const QString& title, const QString& path)
{
    const auto occupant = output::OutputFile(session::toPath(path), inputsAround(parent)).inspect();
    if (!occupant)
        showError(parent, title, session::nameText(occupant.error().message));
    return occupant && (*occupant == output::Occupant::Nothing || confirmReplacing(parent, title, QFileInfo(path)));
}

QString askForSavePath(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
                       QString* chosenFilter)
{
    // The chooser's own question would also offer to replace what saveTo() refuses.
    return QFileDialog::getSaveFileName(parent, title, suggestedName, filter, chosenFilter,
                                        QFileDialog::DontConfirmOverwrite);
}

bool saveAs(QWidget* parent, const QString& title, const QString& suggestedName, const QString& filter,
            std::string_view content)
{
    const QString path = askForSavePath(parent, title, suggestedName, filter);
    return !path.isEmpty() && saveTo(parent, title, path, content);
}

} // namespace h5loupe::gui
