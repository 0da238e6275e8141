#pragma once

#include "model/items/object_node.h"
#include "model/session/document.h"
#include "model/session/location.h"

namespace h5loupe::items
{

/// The file's groups and links, read in the background as they are expanded. It follows the document's reloads by
/// inserting and removing rows, so views keep their selection. A large group shows a few rows before its whole list.
///
/// The first top row is the root. A second, the shortcut, is a group that lies too deep to be reached by expanding all
/// above it. The link of a top row has the whole path for its name.
class ObjectTreeModel : public TreeModel<ObjectNode>
{
    Q_OBJECT

public:
    /// Further down, the indentation would push the names out of sight.
    static constexpr std::size_t deepestExpansion = 10;

    explicit ObjectTreeModel(session::Document* document, QObject* parent = nullptr);

    /// Nothing for a range, or a shortcut whose group has not been found.
    std::optional<session::Location> locationAt(const QModelIndex& index) const;

    /// The row of the path, or of as much of it as exists. Nothing while groups on the way are still being read:
    /// ask again after groupRead(). It adds, moves or removes the shortcut as the path needs.
    std::optional<QModelIndex> findPath(const std::string& path);

    bool hasChildren(const QModelIndex& parent = {}) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

signals:
    void groupRead();

private:
    struct Listing;

    Cell cellOf(const ObjectNode& node, int column) const override;
    /// The top row from which to reach the path.
    ObjectNode& topFor(const std::string& path);
    void readRoot();
    void read(ObjectNode& node);
    void merge(ObjectNode& node, Listing listing);

    session::Document* m_document;
};

} // namespace h5loupe::items
