// What the files of the STEP adapter share.
#ifndef WF_CONVERTERS_STEP_STEP_HPP
#define WF_CONVERTERS_STEP_STEP_HPP

#include "converters/cad/source.hpp"

#include <STEPControl_Reader.hxx>
#include <StepBasic_Product.hxx>
#include <StepBasic_ProductDefinition.hxx>
#include <StepBasic_ProductDefinitionFormation.hxx>
#include <StepData_StepModel.hxx>

using Entity = Handle(Standard_Transient);

template <typename T> Handle(T) as(const Entity &entity) {
    return Handle(T)::DownCast(entity);
}

inline std::string name_of(const Handle(StepBasic_ProductDefinition) & definition) {
    if (!definition || !definition->Formation() || !definition->Formation()->OfProduct())
        return "";
    Handle(StepBasic_Product) product = definition->Formation()->OfProduct();
    const std::string name = text_of(product->Name());
    return name.find_first_not_of(' ') != std::string::npos ? name : text_of(product->Id());
}

// checks.cpp. These end the conversion if the kernel would go wrong on the file's entities, or has
// left something out of its shapes.
void check_entities(const StepData_StepModel &model);
void check_shapes(const Source &source, const STEPControl_Reader &reader);

#endif
