#include "model/index/index_form.h"

namespace h5loupe::index
{

std::string_view nameOf(IndexForm form)
{
    switch (form) {
    case IndexForm::BTree1:
        return "v1 B-tree";
    case IndexForm::BTree2:
        return "v2 B-tree";
    case IndexForm::ExtensibleArray:
        return "extensible array";
    case IndexForm::FixedArray:
        return "fixed array";
    }
    return {};
}

} // namespace h5loupe::index
