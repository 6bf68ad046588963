package org.airgraph.explorer.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.airgraph.cube.CubeResult;
import org.airgraph.explorer.rpc.Call;
import org.airgraph.explorer.rpc.ErrorCode;
import org.airgraph.explorer.rpc.Json;
import org.airgraph.explorer.rpc.Target;
import org.airgraph.model.RoleField;
import org.airgraph.ops.Session;

/** An object that a client defines by its properties, and reads as a layout. */
public final class GenericObject implements Target {
  private final String id;
  private final Selections selections;
  private final Modal modal;
  private Properties properties;

  /** Whether the client holds a layout that is right. */
  private boolean valid;

  private boolean toReport;

  public GenericObject(String id, ObjectNode given, Selections selections, Modal modal) {
    this.id = id;
    this.selections = selections;
    this.modal = modal;
    this.properties = read(given, id, selections);
    this.valid = true;
  }

  private static Properties read(ObjectNode given, String id, Selections selections) {
    if (given.path("qInfo").path("qType").asText("").isEmpty()) {
      throw ErrorCode.BAD_INPUT.because("An object needs a qInfo with a qType.");
    }
    given.withObjectProperty("qInfo").put("qId", id);
    return new Properties(selections, given);
  }

  public String id() {
    return id;
  }

  public String type() {
    return properties.tree().path("qInfo").path("qType").asText();
  }

  /** The fields of a state whose frequencies this object shows. */
  public Stream<RoleField> countedFields(String state) {
    return lists()
        .filter(list -> list.state.equals(state) && list.showsFrequency())
        .flatMap(list -> list.fields().stream());
  }

  private Stream<ListObject> lists() {
    return properties.components().stream()
        .filter(ListObject.class::isInstance)
        .map(ListObject.class::cast);
  }

  /** To be called when the selections or the data have changed. */
  public void invalidate() {
    properties.components().forEach(Component::forget);
    changed();
  }

  private void changed() {
    toReport |= valid;
    valid = false;
  }

  /** Whether the client is yet to hear that its layout is stale; true only once. */
  public boolean takeChange() {
    boolean report = toReport;
    toReport = false;
    return report;
  }

  void setModal(boolean on) {
    lists().forEach(list -> list.keepOrder(on));
    changed();
  }

  /** The rows of the cube at the usual path. */
  public CubeResult cube() {
    return properties.at("/qHyperCubeDef", HyperCube.class).result();
  }

  @Override
  public ObjectNode answer(Call call) {
    return switch (call.method()) {
      case "GetLayout" -> Json.of("qLayout", layout());
      case "GetProperties" -> Json.of("qProp", properties.tree());
      case "GetInfo" -> Json.of("qInfo", properties.tree().path("qInfo"));
      case "GetListObjectData" -> pages(list(call), call);
      case "GetHyperCubeData" -> pages(at(call, HyperCube.class), call);
      case "SelectListObjectValues" ->
          success(
              list(call)
                  .select(
                      call.elements(1, "qValues"),
                      call.flag(2, "qToggleMode"),
                      call.flag(3, "qSoftLock")));
      case "SelectListObjectRange" ->
          success(
              list(call)
                  .selectRows(
                      call.count(1, "qTop"),
                      call.count(2, "qHeight"),
                      call.flag(3, "qToggleMode")));
      case "SelectHyperCubeValues" ->
          success(
              at(call, HyperCube.class)
                  .select(
                      call.count(1, "qDimNo"),
                      call.elements(2, "qValues"),
                      call.flag(3, "qToggleMode")));
      case "SearchListObjectFor" -> {
        list(call).search(call.text(1, "qMatch"));
        changed();
        yield success(true);
      }
      default -> {
        act(call);
        yield Json.object();
      }
    };
  }

  /** The methods without a result. */
  private void act(Call call) {
    switch (call.method()) {
      case "SetProperties" -> define(call.object(0, "qProp"));
      case "ApplyPatches" -> define(Patches.apply(properties.tree(), call.array(0, "qPatches")));
      case "AcceptListObjectSearch" -> {
        changed();
        list(call).acceptSearch(call.flag(1, "qToggleMode"), call.flag(2, "qSoftLock"));
      }
      case "AbortListObjectSearch" -> {
        changed();
        list(call).search("");
      }
      case "ClearSelections" -> inEachField(call, Session::clear);
      case "Lock" -> inEachField(call, Session::lock);
      case "Unlock" -> inEachField(call, Session::unlock);
      case "BeginSelections" ->
          modal.begin(
              this, properties.at(call.array(0, "qPaths").path(0).asText(), Component.class));
      case "EndSelections" -> modal.end(this, call.flag(0, "qAccept"));
      default -> throw call.unknown("GenericObject");
    }
  }

  private void define(ObjectNode given) {
    properties = read(given, id, selections);
    changed();
  }

  private ObjectNode layout() {
    // Also if this fails: the client should hear of the next change, which may put it right.
    valid = true;
    ObjectNode layout = properties.layout();
    layout.putObject("qMeta");
    ObjectNode info = layout.putObject("qSelectionInfo");
    if (modal.isIn(this)) {
      info.put("qInSelections", true);
    }
    return layout;
  }

  private void inEachField(Call call, BiConsumer<Session, String> action) {
    Component component = at(call, Component.class);
    JsonNode columns = call.any(1, "qColIndices");
    List<RoleField> fields =
        columns.isEmpty() || !(component instanceof HyperCube cube)
            ? component.fields()
            : Arrays.stream(call.elements(1, "qColIndices"))
                .mapToObj(cube::field)
                .flatMap(Optional::stream)
                .toList();
    fields.forEach(field -> action.accept(selections.state(component.state), field.name()));
  }

  private ListObject list(Call call) {
    return at(call, ListObject.class);
  }

  private <T extends Component> T at(Call call, Class<T> type) {
    return properties.at(call.text(0, "qPath"), type);
  }

  private static ObjectNode pages(Component component, Call call) {
    return Json.of("qDataPages", component.pages(call.array(1, "qPages")));
  }

  private static ObjectNode success(boolean done) {
    return Json.object().put("qSuccess", done);
  }
}
