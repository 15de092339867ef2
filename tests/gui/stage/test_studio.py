from simulator.gui.stage.studio import Studio
from simulator.workspace.stage import moments
from simulator.workspace.stage.render_plan import plan_rendering


def test_signals_run_along_the_links_in_an_animation(qtbot, tmp_path):
    plan = plan_rendering("4", tmp_path / "forward.gif", steps=[2])
    with Studio(plan.session, plan.progress) as studio:
        frames = [(each.flow, studio.picture(each.flow)) for each in plan.moments()]
    moving = [image for flow, image in frames if flow]
    assert len(moving) == moments.FLOW_FRAMES and frames[-1][0] is None
    assert all(moving.count(image) == 1 for image in moving)
    assert len(frames) <= moments.most_frames(plan.progress.steps[1])
