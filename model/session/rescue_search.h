#pragma once

#include "model/rescue/survey.h"
#include "model/session/chunk_sample.h"
#include "model/session/document.h"
#include "model/session/job.h"

#include <QObject>
#include <mutex>

namespace h5loupe::session
{

using RescueReportPointer = std::shared_ptr<const rescue::Report>;

/// Finds out in the background what a rescue would save, and writes nothing.
class RescueSearch : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    void start(const diagnosis::Rescue& wishes);
    bool isRunning() const { return m_search.isRunning(); }
    /// `position` counts the dataset's stored chunks.
    void sample(format::Address key, std::uint64_t position);
    void dropSample() { m_sampling.cancel(); }

signals:
    void progressed(double fraction);
    void succeeded(const h5loupe::session::RescueReportPointer& report, const h5loupe::session::FindsPointer& finds);
    void failed(const QString& reason);
    void sampled(const h5loupe::session::ChunkSample& sample);

private:
    /// A sample that was dropped may still be at work when the next begins.
    struct Shared {
        std::unique_ptr<rescue::Survey> survey;
        std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();
    };

    std::shared_ptr<const Shared> m_shared;
    Job m_search;
    Job m_sampling;
};

} // namespace h5loupe::session
