// Times Open CASCADE on a STEP file: reading it, then four views with exact hidden lines. Nothing
// is laid out, dimensioned or written, all in the kernel's favour.
#include <HLRAlgo_Projector.hxx>
#include <HLRBRep_Algo.hxx>
#include <HLRBRep_HLRToShape.hxx>
#include <STEPControl_Reader.hxx>
#include <chrono>
#include <cstdio>

static double now_ms() {
    auto since = std::chrono::steady_clock::now().time_since_epoch();
    return std::chrono::duration<double, std::milli>(since).count();
}

static void draw_view(const TopoDS_Shape &shape, const gp_Dir &eye) {
    Handle(HLRBRep_Algo) hider = new HLRBRep_Algo;
    hider->Add(shape);
    hider->Projector(HLRAlgo_Projector(gp_Ax2(gp_Pnt(), eye)));
    hider->Update();
    hider->Hide();
    HLRBRep_HLRToShape lines(hider);
    lines.VCompound();
    lines.Rg1LineVCompound();
    lines.OutLineVCompound();
    lines.HCompound();
    lines.OutLineHCompound();
}

int main(int count, char **words) {
    STEPControl_Reader reader;
    double start = now_ms();
    if (count != 2 || reader.ReadFile(words[1]) != IFSelect_RetDone || !reader.TransferRoots()) {
        fputs("usage: occt_views PART.step\n", stderr);
        return 2;
    }
    TopoDS_Shape shape = reader.OneShape();
    double read = now_ms();
    for (gp_Dir eye : {gp_Dir(0, -1, 0), gp_Dir(0, 0, 1), gp_Dir(1, 0, 0), gp_Dir(1, -1, 1)})
        draw_view(shape, eye);
    double end = now_ms();
    printf("total;dur=%.3f, read;dur=%.3f, views;dur=%.3f\n", end - start, read - start,
           end - read);
}
