#pragma once

#include "model/picture/chunk_map.h"
#include "model/picture/source_map.h"
#include "model/session/document.h"
#include "model/session/open_dataset.h"

#include <QObject>
#include <QTimer>

namespace h5loupe::session
{

/// Keeps a frame and a chunk map up with the plane that the user has chosen. The old ones stay until new ones arrive.
class PictureReader : public QObject
{
    Q_OBJECT

public:
    explicit PictureReader(QObject* parent = nullptr);

    /// Null, or a dataset with axes and elements. One that directly follows another is taken for a later state of it,
    /// and keeps its plane.
    void setDataset(DatasetPointer dataset);
    /// Null, or a scan of the file as it is now.
    void setScan(const ScanPointer& scan);
    void setPlane(picture::Plane plane);
    void setQuantity(std::size_t quantity);

    const DatasetPointer& dataset() const { return m_dataset; }
    const picture::Plane& plane() const { return m_plane; }
    const std::vector<picture::Quantity>& quantities() const { return m_quantities; }
    std::size_t quantity() const { return m_quantity; }
    picture::Verification verification() const;

    /// Each may be null.
    const std::shared_ptr<const picture::Frame>& frame() const { return m_frame; }
    const std::shared_ptr<const picture::ChunkMap>& map() const { return m_map; }
    const std::shared_ptr<const picture::SourceMap>& sourceMap() const { return m_sourceMap; }
    /// Why there is no frame, if one was refused.
    const format::Phrase& problem() const { return m_problem; }

    /// Sentences on what the frame and the map hold at a spot; empty where they hold nothing.
    QString describeValue(picture::Spot spot) const;
    QString describeChunk(picture::Spot spot) const;

signals:
    void planeChanged();
    void frameChanged();
    void mapChanged();

private:
    bool isFrameCurrent() const;
    void readFrame();
    void mapChunks();
    void mapSources();
    QString describeSource(picture::Spot spot) const;

    DatasetPointer m_dataset;
    ScanPointer m_scan;
    picture::Plane m_plane;
    std::vector<picture::Quantity> m_quantities;
    std::size_t m_quantity = 0;

    std::shared_ptr<const picture::Frame> m_frame;
    /// What the frame was read from.
    DatasetPointer m_frameDataset;
    std::size_t m_frameQuantity = 0;
    std::shared_ptr<const picture::ChunkMap> m_map;
    std::shared_ptr<const picture::SourceMap> m_sourceMap;
    format::Phrase m_problem;

    QTimer m_patience;
    Job m_reading;
    Job m_mapping;
};

} // namespace h5loupe::session
