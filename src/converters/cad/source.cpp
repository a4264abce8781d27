#include "converters/cad/source.hpp"

#include <Interface_Check.hxx>
#include <Interface_InterfaceModel.hxx>
#include <Interface_Static.hxx>
#include <Message.hxx>
#include <Message_Messenger.hxx>
#include <OSD_Parallel.hxx>
#include <OSD_ThreadPool.hxx>
#include <Precision.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TransferBRep.hxx>
#include <XSAlgo.hxx>
#include <XSAlgo_AlgoContainer.hxx>
#include <XSControl_TransferReader.hxx>
#include <XSControl_WorkSession.hxx>
#include <pthread.h>

namespace {

// The kernel's reader would heal every shape with all of its passes. We heal later: see mesh.cpp.
struct NoHealing : XSAlgo_AlgoContainer {
    TopoDS_Shape ProcessShape(const TopoDS_Shape &shape, double given_precision, double,
                              Standard_CString, Standard_CString, Handle(Standard_Transient) &,
                              const Message_ProgressRange &, bool) const override {
        precision = std::max(precision, given_precision);
        return shape;
    }

    mutable double precision = Precision::Confusion();
};

std::string failure_reported;

struct FailurePrinter : Message_Printer {
  protected:
    void send(const TCollection_AsciiString &text, Message_Gravity gravity) const override {
        if (gravity >= Message_Fail && failure_reported.empty())
            failure_reported = text.ToCString();
    }
};

// The kernel's pool waits for ever for a thread that it could not start. So we try first, and then
// have it start them all while there is room for their stacks, which do not come from malloc.
void start_threads(size_t wanted) {
    constexpr size_t stack_bytes = 2 << 20, most = 8;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_setattr_default_np(&attributes);

    pthread_t trials[most];
    size_t helpers = 0;
    for (; helpers + 1 < std::min(wanted, most); helpers++) {
        converter_reserve(stack_bytes);
        if (pthread_create(&trials[helpers], nullptr, [](void *none) { return none; }, nullptr))
            break;
    }
    for (size_t i = 0; i < helpers; i++)
        pthread_join(trials[i], nullptr);

    const int threads = int(helpers) + 1;
    OSD_Parallel::SetUseOcctThreads(true);
    OSD_ThreadPool::DefaultPool(threads);
    OSD_Parallel::For(0, threads, [](int) {});
}

} // namespace

Source::Source(XSControl_Reader &reader, bool is_dirty) : dirty(is_dirty) {
    Handle(NoHealing) no_healing = new NoHealing;
    XSAlgo::SetAlgoContainer(no_healing);
    Interface_Static::SetRVal("read.encoderegularity.angle", 0); // classify does that job
    reader.TransferRoots();
    precision = no_healing->precision;
    process = reader.WS()->TransferReader()->TransientProcess();
    for (int i = 1; i <= reader.NbShapes(); i++)
        roots.push_back(reader.Shape(i));
}

TopoDS_Shape Source::shape_of(const Handle(Standard_Transient) & entity) const {
    return entity.IsNull() ? TopoDS_Shape() : TransferBRep::ShapeResult(process->Find(entity));
}

std::string Source::label_of(const Handle(Standard_Transient) & entity) const {
    return process->Model()->StringLabel(entity)->ToCString();
}

std::string Source::label_of(const TopoDS_Shape &shape) const {
    for (int i = 1; i <= process->NbMapped(); i++)
        if (shape_of(process->Mapped(i)).IsPartner(shape))
            return label_of(process->Mapped(i));
    return "without a number";
}

void Source::refuse_missing(const char *noun, const Handle(Standard_Transient) & entity) const {
    Handle(Interface_Check) check = process->Check(entity);
    std::string cause = check->HasFailed() ? check->CFail(1) : "";
    cause.erase(0, cause.find_first_not_of(' '));
    converter_refuse("%s %s cannot be built, and the drawing would lack it%s%s", noun,
                     label_of(entity).c_str(), cause.empty() ? "" : ": ", cause.c_str());
}

wf_wire_colour colour_of(const Quantity_Color &colour) {
    double red, green, blue;
    colour.Values(red, green, blue, Quantity_TOC_sRGB);
    auto byte = [](double share) { return uint8_t(std::lround(255 * share)); };
    return {byte(red), byte(green), byte(blue), 255};
}

std::string first_failure() {
    const size_t first = failure_reported.find_first_not_of("* \n");
    const size_t last = failure_reported.find_last_not_of("* \n");
    return first == std::string::npos ? ""
                                      : ": " + failure_reported.substr(first, last + 1 - first);
}

void convert(const wf_order *order, char *input) {
    try {
        Message::DefaultMessenger()->ChangePrinters().Clear();
        Message::DefaultMessenger()->AddPrinter(new FailurePrinter);
        start_threads(order->threads);
        const size_t mark =
            std::string_view(input, order->input_size).substr(0, 3) == "\xEF\xBB\xBF" ? 3 : 0;
        read_file(input + mark, order->input_size - mark);
    } catch (const Standard_Failure &failure) {
        converter_refuse("the CAD kernel cannot make sense of this file (%s: %s)",
                         failure.DynamicType()->Name(), failure.GetMessageString());
    }
}
