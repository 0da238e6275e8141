#pragma once

#include "model/format/structure.h"

#include <QWidget>

namespace h5loupe::session {
class Document;
}

namespace h5loupe::gui {

/// The live monitor of one file.
class RetryPage : public QWidget
{
    Q_OBJECT

public:
    /// Without a document, the page can still start a demo and show a recording.
    explicit RetryPage(session::Document* document, QWidget* parent = nullptr);

    /// The entries of the Monitor menu.
    QList<QAction*> menuActions() const;

public slots:
    /// Starts the tearing writer, and emits demoFileReady() once its file exists.
    void startDemo();

signals:
    void structureRequested(const h5loupe::format::StructureRef& ref);
    /// Open this scratch file, keep it out of the recent files, and show its RetryPage: that page takes over the
    /// writer and starts watching. The page that emitted the signal may be destroyed meanwhile.
    void demoFileReady(const QString& path);
};

} // namespace h5loupe::gui
